"""Check every event against its hash chain. Exits 1 and names the first bad event of each."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from approvals.notifications.text import counted
from approvals.selectors.audit.chains import Tally, faults, snapshot
from oversight.management.audit.checkpoint import read
from oversight.management.progress import progress

MAX_SHOWN = 50


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--checkpoint",
        type=Path,
        metavar="F",
        help="an earlier checkpoint, which also exposes a deleted run or a rewritten chain",
    )


def run(command: BaseCommand, *, checkpoint: Path | None, **options: Any) -> None:
    tally, broken = Tally(), 0
    with snapshot(), progress(lambda: f"Checked {tally.events:,} events"):
        for fault in faults(read(checkpoint) if checkpoint else (), tally):
            broken += 1
            if broken <= MAX_SHOWN:
                command.stdout.write(str(fault))
    if broken:
        raise CommandError(
            f"The record is broken in {broken:,} of {counted(tally.chains, 'chain')}."
        )
    command.stdout.write(
        f"The record holds: {counted(tally.events, 'event')} in {counted(tally.chains, 'chain')}"
        + (f", {tally.erased:,} of them erased on the record" if tally.erased else "")
        + (". It agrees with the checkpoint." if checkpoint else ".")
    )
