"""The order of a planned run: what can be undone goes first."""

import heapq
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

from approvals.saga.errors import Invalid
from approvals.saga.state import Step


def in_execution_order(steps: Sequence[Step]) -> list[Step]:
    given = {step.key: index for index, step in enumerate(steps)}
    sorter = TopologicalSorter({step.key: step.needs for step in steps})
    try:
        sorter.prepare()
    except CycleError as error:
        cycle = error.args[1]
        raise Invalid(
            f"These steps wait for each other: {' → '.join(cycle)}.",
            code="circular_steps",
            field=f"steps.{given[cycle[0]]}",
        ) from None

    needed = _needed_by_compensable(steps)

    def rank(key: str) -> tuple[int, int]:
        if not steps[given[key]].irreversible:
            return 0, given[key]
        return (1 if key in needed else 2), given[key]

    ordered: list[Step] = []
    available: list[tuple[int, int]] = []
    while sorter.is_active():
        for key in sorter.get_ready():
            heapq.heappush(available, rank(key))
        step = steps[heapq.heappop(available)[1]]
        ordered.append(step)
        sorter.done(step.key)
    return ordered


def _needed_by_compensable(steps: Sequence[Step]) -> set[str]:
    needs = {step.key: step.needs for step in steps}
    needed: set[str] = set()
    unvisited = [key for step in steps if not step.irreversible for key in step.needs]
    while unvisited:
        key = unvisited.pop()
        if key not in needed:
            needed.add(key)
            unvisited.extend(needs[key])
    return needed
