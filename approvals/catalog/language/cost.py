"""What an evaluation costs, in units that depend on the expression and the data, never on a clock.

A unit is about one comparison inside the evaluator. The other prices are set against that.
"""

from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass

from approvals.catalog.language.syntax import Reference
from approvals.saga.values import Json, JsonObject

MAX_COST = 10_000_000
MAX_COST_OF_RULES = 50_000_000
# The evaluator's own limit, on the turns of all of an expression's macros together.
MAX_TURNS = 9_999

COPY = 20  # one value, into or out of the evaluator
CHARACTERS_PER_UNIT = 4
TURN = 100
_KEPT_BEFORE = 2  # `map` and `filter` copy their result so far for each item that they add
_ALWAYS_AFFORDABLE = 100_000


class Exhausted(Exception):
    pass


class Allowance:
    """Shared by a step's rules. When it is spent, those that read little are still evaluated."""

    def __init__(self) -> None:
        self.left = MAX_COST_OF_RULES

    def for_one(self) -> int:
        return max(_ALWAYS_AFFORDABLE, min(MAX_COST, self.left))


@dataclass(frozen=True)
class Loop:
    """A macro's predicate or transform."""

    price: int  # of a turn, apart from the data
    # Each path that it reads, with the number of the loop that binds its variable, if one does.
    reads: tuple[tuple[int | None, Reference], ...]
    keeps: str  # what grows the result: "every" turn, a "true" one, or ""


class Meter:
    """One evaluation. The rewritten expression reports each turn of a loop to it."""

    def __init__(self, loops: Sequence[Loop], limit: int) -> None:
        self.spent = 0
        self.failed_turns = 0
        self.variables: JsonObject = {}
        self.patterns: set[str] = set()  # whose compiling has been paid for
        self._loops = loops
        self._limit = limit
        self._items: dict[int, Json] = {}
        self._kept = [0] * len(loops)
        # By whose variable it is, so that an outer loop's item is weighed once for all inner turns.
        self._weights: dict[int | None, dict[Reference, int]] = {None: {}}

    def is_within_limit(self) -> bool:
        return self.spent <= self._limit

    def charge(self, units: int) -> None:
        self.spent += units
        if self.spent > self._limit:
            raise Exhausted

    def begin_turn(self, number: int, item: Json) -> None:
        loop = self._loops[number]
        self._items[number], self._weights[number] = item, {}
        self.failed_turns += 1  # until it ends
        # Loops inside this one have higher numbers, and start anew.
        self._kept[number + 1 :] = [0] * (len(self._kept) - number - 1)
        read = sum(self._weight_at(binder, path) for binder, path in loop.reads)
        self.charge(loop.price + weight(item, COPY) + read)

    def end_turn(self, number: int, value: Json) -> None:
        keeps = self._loops[number].keeps
        self.failed_turns -= 1
        if keeps == "every" or (keeps == "true" and value is True):
            self._kept[number] += 1
            self.charge(weight(value, COPY) + self._kept[number] * _KEPT_BEFORE)

    def _weight_at(self, binder: int | None, path: Reference) -> int:
        known = self._weights[binder]
        if path not in known:
            holder = self.variables if binder is None else {path[0]: self._items[binder]}
            known[path] = weight(_at(holder, path))
        return known[path]


current_meter: ContextVar[Meter] = ContextVar("meter")


def weight(value: Json, per_value: int = 1) -> int:
    if isinstance(value, str | bytes):
        return per_value + len(value) // CHARACTERS_PER_UNIT
    if isinstance(value, dict):
        keys = sum(len(str(key)) for key in value) // CHARACTERS_PER_UNIT
        return per_value + keys + sum(weight(item, per_value) for item in value.values())
    if isinstance(value, list):
        return per_value + sum(weight(item, per_value) for item in value)
    return per_value


def _at(value: Json, path: Reference) -> Json:
    for name in path:
        value = value.get(name) if isinstance(value, Mapping) else None
    return value
