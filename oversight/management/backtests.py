"""A backtest, as `apply --check` prints it."""

from collections.abc import Iterator
from datetime import datetime

from approvals.notifications.text import counted, one_line
from approvals.selectors.gate import backtest
from approvals.selectors.gate.backtest import Backtest, Gate, Happened

ROWS: dict[Happened, str] = {
    "allowed": "Went without a person",
    "approved": "Approved by a person",
    "rejected": "Rejected by a person",
    "undecided": "Asked, and not decided",
    "denied": "Denied by a rule",
    "observed": "Only observed",
}
GATES: tuple[Gate, ...] = ("allow", "ask", "deny")


def describe_backtest(result: Backtest) -> Iterator[str]:
    days, total = backtest.PERIOD.days, result.outcomes.total()
    if not total and not result.beyond_totals:
        yield f"Backtest: there are no steps from the last {days} days to try the rules on."
        return
    yield (
        f"Backtest of {counted(total, 'step')} from the last {days} days "
        f"({_when(result.since)} to {_when(result.until)} UTC)."
    )
    if result.steps_capped:
        yield f"There are more: these are the newest {backtest.MAX_STEPS:,}, and older rejections."
    if result.rejections_capped:
        yield f"Only the newest {backtest.MAX_REJECTIONS:,} rejections were looked at."
    if result.observations_capped:
        yield f"Only the newest {backtest.MAX_STEPS:,} observed calls were looked at."
    if result.beyond_totals:
        yield (
            f"Left out, rejected or not: {counted(result.beyond_totals, 'older step')}, "
            "for which too much history lies behind the `recent` totals."
        )
    yield ""
    yield from _table(result)
    yield ""
    for rule, count in result.broken_rules.most_common():
        yield f"The rule {rule} cannot be evaluated for {counted(count, 'step')}, and so asks."
    for action, count in result.void.most_common():
        yield f"{action} is gone or refuses the arguments of {counted(count, 'step')}: see deny."
    yield from _overruled(result)


def _table(result: Backtest) -> Iterator[str]:
    def line(name: str, *cells: object) -> str:
        return f"  {name:<24}" + "".join(f"{cell!s:>13}" for cell in cells)

    def counts(*kinds: Happened) -> list[str]:
        cells = [sum(result.outcomes[kind, gate] for kind in kinds) for gate in GATES]
        return [f"{cell:,}" for cell in (sum(cells), *cells)]

    yield line("What happened", "steps", *(f"would {gate}" for gate in GATES))
    for happened, name in ROWS.items():
        if happened != "observed" or counts(happened)[0] != "0":
            yield line(name, *counts(happened))
    yield line("All", *counts(*ROWS))


def _overruled(result: Backtest) -> Iterator[str]:
    if not result.overruled:
        yield "None of these steps that a person rejected would go through without a person."
        return
    yield (
        f"{counted(len(result.overruled), 'step')} that a person rejected "
        "would go through without a person:"
    )
    for step in result.overruled:
        why = f"Allowed by {', '.join(step.rules)}" if step.rules else "No rule asks about it"
        yield ""
        yield f"  {one_line(step.title, 200)}"
        yield f"    Rejected by {step.by} on {_when(step.at)}: {one_line(step.note, 200)}"
        yield f"    {why}"
        yield f"    {step.url}"


def _when(at: datetime) -> str:
    return f"{at:%Y-%m-%d %H:%M}"
