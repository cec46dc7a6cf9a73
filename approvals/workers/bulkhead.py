"""Keeps a provider that hangs from taking every thread of a worker."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from uuid import UUID

from approvals.engine import waking
from approvals.saga.calls.work import Capacity

# A connection may have this many calls in flight for each thread that is still free.
CALLS_PER_FREE_THREAD = 7
MAX_KEPT_IN_LINE = 10_000  # The others have a time of their own to look again.


class Bulkhead:
    def __init__(self) -> None:
        self.threads = 1
        self.wake: Callable[[list[UUID]], object] = lambda due: waking.announce(due=due)
        self._calls: Counter[str] = Counter()
        self._in_line: defaultdict[str, dict[UUID, None]] = defaultdict(dict)
        self._lock = threading.Lock()

    @contextmanager
    def offering(self, run_id: UUID) -> Iterator["_Booking"]:
        """For one look at a run. If it wanted a full lane, it is woken when that has room."""
        capacity = _Booking(self)
        try:
            yield capacity
        finally:
            self.book(capacity, None)
            for lane in capacity.unused:  # No call will end there, to wake those it kept out.
                self.pass_on(lane)
        if not capacity.wanted:
            return
        with self._lock:
            has_room_by_now = not capacity.wanted <= self._full_lanes()
            for lane in () if has_room_by_now else capacity.wanted:
                if len(self._in_line[lane]) < MAX_KEPT_IN_LINE:
                    self._in_line[lane][run_id] = None
        if has_room_by_now:
            self.wake([run_id])

    def book(self, booking: "_Booking", lane: str | None) -> bool:
        """In place of what it had booked. False: the lane is full."""
        with self._lock:
            self._calls.subtract(filter(None, [booking.lane]))
            booking.lane = None if lane in self._full_lanes() else lane
            self._calls.update(filter(None, [booking.lane]))
        return booking.lane is not None

    @contextmanager
    def calling(self, lane: str) -> Iterator[None]:
        with self._lock:
            self._calls[lane] += 1
        try:
            yield
        finally:
            with self._lock:
                self._calls[lane] -= 1

    def pass_on(self, lane: str) -> None:
        """A run is done with the lane. Waking others after each of its calls would be in vain."""
        with self._lock:
            line = self._in_line[lane]
            # Two, so that a run which no longer needs its turn does not stall the line.
            next_up = list(islice(line, 2))
            for run_id in next_up:
                del line[run_id]
        self.wake(next_up)

    def _full_lanes(self) -> frozenset[str]:
        allowed = CALLS_PER_FREE_THREAD * max(self.threads - self._calls.total() - 1, 0)
        return frozenset(lane for lane, calls in self._calls.items() if calls > allowed)


class _Booking(Capacity):
    """Counts a call from when it is admitted, since many are leased before the first is made."""

    def __init__(self, owner: Bulkhead) -> None:
        super().__init__()
        self._owner = owner
        self.lane: str | None = None
        self.unused: set[str] = set()  # booked at some time, and no call was leased for them

    def admits(self, lane: str) -> bool:
        is_booked = self._owner.book(self, lane)
        (self.unused if is_booked else self.wanted).add(lane)
        return is_booked


bulkhead = Bulkhead()
