"""Walking the hash chains, in bounded memory, to find where the record no longer holds."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from heapq import merge
from itertools import groupby
from typing import NamedTuple

from django.db import connection, transaction

from approvals import models
from approvals.models.events import ERASURE

SYSTEM_CHAIN = ""
BATCH = 500


class Head(NamedTuple):
    """Where a chain ends. `chain` is a run's id, or `SYSTEM_CHAIN`."""

    chain: str
    events: int
    hash: str


@dataclass(frozen=True)
class Fault:
    chain: str
    sequence: int
    what: str
    event_id: int | None = None

    def __str__(self) -> str:
        where = f"run {self.chain}" if self.chain else "the system's chain"
        if self.event_id is None:
            return f"Number {self.sequence} of {where} {self.what}."
        return f"Event {self.event_id} (number {self.sequence} of {where}) {self.what}."


@dataclass
class Tally:
    """Kept up to date during the walk, so that a caller can show progress."""

    chains: int = 0
    events: int = 0
    erased: int = 0


class _Claim(NamedTuple):
    """What something outside a chain says of its end."""

    chain: str
    head: Head
    is_checkpoint: bool


class _Link(NamedTuple):
    chain: str
    event: models.Event


@contextmanager
def snapshot() -> Iterator[None]:
    """The database as of one moment, while work goes on."""
    is_outermost = not connection.in_atomic_block
    with transaction.atomic():
        if is_outermost:
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield


def heads() -> Generator[Head]:
    """In the order that `faults` needs of a checkpoint."""
    system = models.Event.objects.filter(run=None).order_by("-sequence")
    yield Head(SYSTEM_CHAIN, *(system.values_list("sequence", "hash").first() or (0, "")))
    runs = models.Run.objects.order_by("id").values_list("id", "event_count", "event_head")
    for run_id, count, head in runs.iterator(BATCH):
        yield Head(str(run_id), count, head)


def faults(checkpoint: Iterable[Head], tally: Tally) -> Iterator[Fault]:
    """The first fault of each chain that has one. Call it within `snapshot`."""
    # Their cursors must close before the transaction does, also when a checkpoint is unreadable.
    with closing(heads()) as stored, closing(_links()) as links:
        # Three sorted streams. On a tie `merge` keeps their order, so claims precede events.
        parts: Iterable[_Claim | _Link] = merge(
            (_Claim(head.chain, head, False) for head in stored),
            (_Claim(head.chain, head, True) for head in checkpoint),
            links,
            key=lambda part: part.chain,
        )
        for chain, group in groupby(parts, key=lambda part: part.chain):
            tally.chains += 1
            if fault := _Walk(chain, tally).through(group):
                yield fault


def _links() -> Generator[_Link]:
    events = models.Event.objects.all()
    for event in events.filter(run=None).order_by("sequence").iterator(BATCH):
        yield _Link(SYSTEM_CHAIN, event)
    for event in events.exclude(run=None).order_by("run_id", "sequence").iterator(BATCH):
        yield _Link(str(event.run_id), event)


class _Walk:
    def __init__(self, chain: str, tally: Tally) -> None:
        self.chain, self.tally = chain, tally
        self.stored: Head | None = None
        self.checkpoint: Head | None = None
        self.count, self.hash, self.last_id = 0, "", 0
        self.unexplained: dict[int, int] = {}  # erased events: id by sequence

    def through(self, parts: Iterable[_Claim | _Link]) -> Fault | None:
        for part in parts:
            if isinstance(part, _Link):
                if fault := self._follow(part.event):
                    return fault
            elif part.is_checkpoint:
                self.checkpoint = part.head
            else:
                self.stored = part.head
        return self._unexplained_erasure() or self._bad_end()

    def _follow(self, event: models.Event) -> Fault | None:
        self.tally.events += 1
        if event.sequence != self.count + 1:
            return Fault(self.chain, self.count + 1, f"is missing, just before event {event.id}")
        if what := self._wrong_with(event):
            return Fault(self.chain, event.sequence, what, event.id)
        self.count, self.hash, self.last_id = event.sequence, event.hash, event.id
        if event.payload is None:
            self.tally.erased += 1
            self.unexplained[event.sequence] = event.id
        elif event.kind == ERASURE:
            for first, last in event.payload["events"]:
                for sequence in range(first, min(last, event.sequence) + 1):
                    self.unexplained.pop(sequence, None)
        return None

    def _wrong_with(self, event: models.Event) -> str:
        is_erased = (event.actor, event.payload, event.salt) == ("", None, "")
        if not is_erased and event.content_digest != event.expected_content_digest():
            return "was altered: its actor or payload does not match its digest"
        if event.hash != event.expected_hash(self.hash):
            return "was altered or moved: its hash does not follow from the event before it"
        if event.id < self.last_id:
            return "was moved: its id is lower than that of the event before it"
        if self.stored and event.sequence > self.stored.events:
            return f"lies beyond the end that its run records, which is number {self.stored.events}"
        mark = self.checkpoint
        if mark and mark.events == event.sequence and mark.hash != event.hash:
            return "differs from the checkpoint: the chain was rewritten here or earlier"
        return ""

    def _unexplained_erasure(self) -> Fault | None:
        for sequence, event_id in self.unexplained.items():
            return Fault(self.chain, sequence, "was blanked, and no erasure is recorded", event_id)
        return None

    def _bad_end(self) -> Fault | None:
        if self.stored is None:
            return Fault(self.chain, 1, "belongs to a run that was deleted")
        for head, whose in ((self.stored, "its run"), (self.checkpoint, "the checkpoint")):
            if head and head.events > self.count:
                why = f"is missing: the chain was cut short of the {head.events} that {whose} has"
                return Fault(self.chain, self.count + 1, why)
        if self.chain and not self.count:
            return Fault(self.chain, 1, "is missing: the run has no events at all")
        if self.stored.hash != self.hash:
            why = "is not the last event that its run records"
            return Fault(self.chain, self.count, why, self.last_id)
        return None
