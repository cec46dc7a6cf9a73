from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import chain
from random import Random

from django.db import transaction
from django.utils import timezone

from approvals import models
from approvals.models.writes import Writes
from approvals.services.overview.figures import figures_rebuild
from oversight.demo.past import plots
from oversight.demo.past.rehearsal import QuietWorld, Rehearsal, Rows

DAYS = 29
SEED = 7
# The catalog limits an agent's refunds per day, and the sample must not use any of that up.
REFUNDS_END = timedelta(days=2)


def add_sample_history(days: int = DAYS) -> None:
    """Ended runs under the demo's catalog. Their order numbers start with S, as no story's does."""
    world, now = QuietWorld(), timezone.now()
    tables: Rows = defaultdict(list)
    for play in chain(_last_quarters_refunds(world, now), _recent_weeks(world, now, days)):
        if world.now < now:
            for table, rows in play.rows().items():
                tables[table] += rows
    tables[models.Event].sort(key=lambda event: event["at"])
    with transaction.atomic():
        writes = Writes()
        for table, rows in tables.items():
            writes.insert(table, rows)
        writes.flush()
    figures_rebuild()


def _last_quarters_refunds(world: QuietWorld, now: datetime) -> Iterator[Rehearsal]:
    """An answer to the question that the audit log suggests."""
    dice = Random(SEED)
    this_quarter = now.replace(month=(now.month - 1) // 3 * 3 + 1, day=1, hour=10)
    for number, days_before in enumerate((61, 47, 33, 20, 8), start=901):
        world.now = this_quarter - timedelta(days=days_before)
        yield plots.refund(world, dice, f"S{number}", dollars=range(520, 980))


def _recent_weeks(world: QuietWorld, now: datetime, days: int) -> Iterator[Rehearsal]:
    dice = Random(SEED)
    for number, start in enumerate(_starts(dice, now, days), start=1):
        (plot,) = dice.choices((plots.fulfil, plots.refund, plots.pay), (70, 23, 7))
        if plot is not plots.refund or now - start >= REFUNDS_END:
            world.now = start
            yield plot(world, dice, f"S{number:03}")


def _starts(dice: Random, now: datetime, days: int) -> Iterator[datetime]:
    for days_ago in range(days, 0, -1):
        morning = (now - timedelta(days=days_ago)).replace(hour=8, minute=0)
        count = dice.randint(2, 5) if morning.weekday() >= 5 else dice.randint(7, 13)
        yield from sorted(morning + timedelta(hours=dice.uniform(0, 9)) for _ in range(count))
