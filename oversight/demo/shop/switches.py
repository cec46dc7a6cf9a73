"""Faults that wait for the next matching requests."""

import threading
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Generic, TypeVar

T = TypeVar("T")


class Hold:
    """Keeps requests waiting until it is released. As a context manager, it releases on exit."""

    def __init__(self) -> None:
        self.arrived = 0
        self.released = False
        self._changed = threading.Condition()

    def wait_until_arrived(self, count: int = 1, timeout_s: float = 10) -> None:
        with self._changed:
            if not self._changed.wait_for(lambda: self.arrived >= count, timeout_s):
                raise TimeoutError(f"{self.arrived} of {count} requests reached the shop.")

    def release(self) -> None:
        with self._changed:
            self.released = True
            self._changed.notify_all()

    def arrive(self) -> None:
        with self._changed:
            self.arrived += 1
            self._changed.notify_all()

    def block(self) -> None:
        with self._changed:
            self.arrive()
            self._changed.wait_for(lambda: self.released)

    def __enter__(self) -> "Hold":
        return self

    def __exit__(self, *_: object) -> None:
        self.release()


@dataclass
class _Switch(Generic[T]):
    place: str
    fault: T
    times: int | None
    order_id: str | None


@dataclass
class Switches(Generic[T]):
    """A queue: a request uses up the oldest switch that matches it."""

    places: Collection[str]
    _queue: list[_Switch[T]] = field(default_factory=list)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def add(self, place: str, fault: T, times: int | None, order_id: str | None = None) -> None:
        if place not in self.places:
            raise ValueError(f"{place!r} is not one of: {', '.join(self.places)}")
        with self._lock:
            self._queue.append(_Switch(place, fault, times, order_id))

    def take(self, place: str, order_id: str | None = None) -> T | None:
        with self._lock:
            for switch in self._queue:
                if switch.place == place and switch.order_id in (None, order_id):
                    if switch.times == 0:
                        continue
                    if switch.times is not None:
                        switch.times -= 1
                    return switch.fault
        return None

    def clear(self, place: str | None = None) -> list[T]:
        """Remove switches, used up or not, and return their faults."""
        with self._lock:
            removed = [each.fault for each in self._queue if place in (None, each.place)]
            self._queue = [each for each in self._queue if place not in (None, each.place)]
            return removed
