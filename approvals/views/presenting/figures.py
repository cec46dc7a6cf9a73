"""The overview's sections, as rows of numbers that each know their list."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from itertools import pairwise
from typing import Any

from approvals.models.figures import CHAIN_LINK, DOUBLED, PENDING, SAMPLE, WAIT_LIMITS, Figure
from approvals.saga.actors import Actor
from approvals.saga.vocabulary import APPROVE, EDIT, REJECT, Remaining, RunStatus, StepStatus
from approvals.selectors.catalogs import current_catalog
from approvals.selectors.overview import figures
from approvals.selectors.overview.figures import Number, Slice, Totals
from approvals.templatetags.figures import list_url
from approvals.templatetags.quantities import duration
from approvals.templatetags.statuses import RUN_GROUPS
from approvals.views.presenting.charts import Piece, stacked_bar, stacked_columns

ENDINGS = (RunStatus.COMPLETED, RunStatus.MARKED_DONE, RunStatus.COMPENSATED, RunStatus.CANCELLED)
DECISION_TONES = {APPROVE: "green", EDIT: "amber", REJECT: "red"}
WAITS = (
    f"Under {duration(WAIT_LIMITS[0])}",
    *(f"{duration(a)} to {duration(b)}" for a, b in pairwise(WAIT_LIMITS)),
    f"Over {duration(WAIT_LIMITS[-1])}",
)
MAX_ROWS = 10
# With fewer, a run of approvals says little.
APPROVALS_BEFORE_SUGGESTING = 20

Row = dict[str, Any]


@dataclass
class Report:
    person: Actor
    since: date
    until: date

    @cached_property
    def totals(self) -> dict[str, Totals]:
        return figures.totals_between(self.person, self.since, self.until)

    @property
    def samples(self) -> Number:
        return self.totals[Figure.ENDED].number(name=SAMPLE)

    @property
    def waiting(self) -> Number:
        return self.totals[Figure.OPEN].number(outcome=StepStatus.NEEDS_APPROVAL)

    @property
    def unknown(self) -> Number:
        return self.totals[Figure.OPEN].number(outcome=StepStatus.UNKNOWN)

    @cached_property
    def money(self) -> list[Row]:
        settled, still_open = self.totals[Figure.SETTLED], self.totals[Figure.OPEN]
        rows = []
        for currency in sorted(
            {*settled.ranked("currency"), *still_open.ranked("currency")} - {""}
        ):
            past, now = settled.where(currency=currency), still_open.where(currency=currency)
            moved = past.where(outcome=StepStatus.SUCCEEDED)
            rows.append(
                {
                    "currency": currency,
                    "moved": moved.number(),
                    "by_action": [moved.number(name=name) for name in moved.ranked("name")],
                    "undone": past.number(outcome=StepStatus.COMPENSATED),
                    "partial": past.number(outcome=StepStatus.PARTIAL),
                    "waiting": now.number(outcome=StepStatus.NEEDS_APPROVAL),
                    "ready": now.number(outcome=StepStatus.READY),
                    "pending": now.number(outcome=PENDING),
                    "unconfirmed": now.number(outcome=Remaining.UNCONFIRMED),
                    "doubled": now.number(outcome=DOUBLED),
                    "unknown": now.number(outcome=StepStatus.UNKNOWN),
                }
            )
        return rows

    @cached_property
    def endings(self) -> list[Number]:
        ended = self.totals[Figure.ENDED]
        return [ended.number(outcome=one) for one in ENDINGS] if ended.number().count else []

    @cached_property
    def days(self) -> list[tuple[date, list[Number]]]:
        whole = self.totals[Figure.ENDED].slice
        days = [self.since + timedelta(days=n) for n in range((self.until - self.since).days + 1)]
        counts = figures.counts_by_day(self.person, whole.figure, days)

        def number(day: date, ending: str) -> Number:
            return Number(Slice(whole.figure, day, day, outcome=ending), counts[day, ending], 0)

        return [(day, [number(day, ending) for ending in ENDINGS]) for day in days]

    @property
    def endings_chart(self) -> dict[str, object]:
        def column(day: date, numbers: list[Number]) -> tuple[str, list[Piece]]:
            label = f"{day.day} {day:%b}"
            return label, [
                Piece(
                    one.count, look.tone, f"{label}: {one.count} {look.word}", list_url(one.slice)
                )
                for one, look in zip(
                    numbers, (RUN_GROUPS[ending] for ending in ENDINGS), strict=True
                )
                if one.count
            ]

        return stacked_columns([column(*day) for day in self.days])

    @cached_property
    def waits(self) -> list[Row]:
        totals = self.totals[Figure.WAIT]
        numbers = [totals.number(outcome=str(bucket)) for bucket in range(len(WAITS))]
        total, most, before, rows = totals.number().count, max(n.count for n in numbers), 0, []
        for label, number in zip(WAITS, numbers, strict=True):
            is_median = before < total / 2 <= before + number.count
            before += number.count
            bar = stacked_bar([(number.count, "blue")], most)
            rows.append({"label": label, "number": number, "bar": bar, "is_median": is_median})
        return rows if total else []

    @cached_property
    def rules(self) -> list[Row]:
        rows = self._verdicts(Figure.RULE) + self._verdicts(Figure.NO_RULE)
        return sorted(rows, key=lambda row: -row["all"].count)

    @cached_property
    def reviewers(self) -> list[Row]:
        return self._verdicts(Figure.REVIEWER)

    @cached_property
    def candidates(self) -> list[Row]:
        """What still asks today, and was approved unchanged every time."""
        catalog = current_catalog()
        asking = {
            Figure.RULE.value: {rule.name for rule in catalog.rules if rule.then == "ask"},
            Figure.NO_RULE.value: {
                name for name, action in catalog.actions.items() if action.terms.approval_required
            },
        }
        return [
            row
            for row in self.rules
            if row["name"] in asking[row["figure"]]
            and row["all"].count == row[APPROVE].count >= APPROVALS_BEFORE_SUGGESTING
        ]

    @property
    def chains(self) -> list[Row]:
        rows = _ranking(self.totals[Figure.BROKEN], "amber")
        return [{**row, "actions": row["name"].split(CHAIN_LINK)} for row in rows]

    @property
    def failing(self) -> list[Row]:
        settled = self.totals[Figure.SETTLED]
        rows = _ranking(settled.where(outcome=StepStatus.FAILED), "red")
        return [{**row, "of": settled.number(name=row["name"])} for row in rows]

    @property
    def let_down(self) -> list[Row]:
        return _ranking(self.totals[Figure.LET_DOWN], "violet")

    @property
    def without_undo(self) -> list[Row]:
        took_effect = self.totals[Figure.SETTLED].where(outcome=StepStatus.SUCCEEDED)
        regretted = self.totals[Figure.LEFT].where(outcome=Remaining.IRREVERSIBLE)
        actions = current_catalog().actions
        names = {name for name, action in actions.items() if action.terms.irreversible}
        undos = {action.spec.undo.action for action in actions.values() if action.spec.undo}
        rows: list[Row] = [
            {"name": n, "stand": took_effect.number(name=n), "wanted": regretted.number(name=n)}
            for n in sorted((names - undos) | {*regretted.ranked("name")})
        ]
        return sorted(rows, key=lambda row: (-row["wanted"].count, -row["stand"].count))

    def _verdicts(self, figure: str) -> list[Row]:
        rows = []
        for name in self.totals[figure].ranked("name"):
            own = self.totals[figure].where(name=name)
            numbers, total = {one: own.number(outcome=one) for one in DECISION_TONES}, own.number()
            parts = [(numbers[one].count, tone) for one, tone in DECISION_TONES.items()]
            verdicts = numbers[APPROVE].count + numbers[REJECT].count
            # Rounded down, so that 100% means every one.
            rate = f"{100 * numbers[APPROVE].count // verdicts}%" if verdicts else ""
            about = {"figure": str(figure), "name": name, "all": total, "rate": rate}
            rows.append({**about, **numbers, "bar": stacked_bar(parts, total.count)})
        return rows


def _ranking(totals: Totals, tone: str) -> list[Row]:
    numbers = [totals.number(name=name) for name in totals.ranked("name")[:MAX_ROWS]]
    return [
        {"name": n.slice.name, "number": n, "bar": stacked_bar([(n.count, tone)], numbers[0].count)}
        for n in numbers
    ]
