"""Print the log, oldest event first, as JSON Lines that an outsider can verify, or as CSV."""

from argparse import ArgumentParser
from dataclasses import replace
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from approvals.forms.audit import PERIODS, AuditFilters
from approvals.saga.vocabulary import Role
from approvals.selectors.audit.exporting import MEDIA_TYPES, export
from approvals.selectors.audit.log import TOPICS
from approvals.services.access.accounts import COMMAND_LINE
from oversight.management.progress import Count, progress


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--format", dest="form", choices=MEDIA_TYPES, default="jsonl", help="default: jsonl")
    add("--masked", action="store_true", help="hide sensitive arguments, as from a viewer")
    add("--topic", choices=TOPICS, help="effects: each step that took effect, and who approved it")
    add("--period", choices=PERIODS)
    add("--since", metavar="YYYY-MM-DD", help="the first day, in UTC")
    add("--until", metavar="YYYY-MM-DD", help="the last day")
    add("--action", metavar="TEXT", help="any part of an action's name, such as refund")
    add("--over", metavar="AMOUNT", help="in major units, such as 500.00")
    add("--currency", metavar="CODE")
    add("--actor", metavar="NAME", help="a person or an agent")
    add("--kind", help="one kind of event, such as approval.granted")
    add("--run", metavar="ID")
    add("--search", dest="q", metavar="TEXT", help="an order, an address or an identifier")


def run(command: BaseCommand, *, form: str, masked: bool, **options: Any) -> None:
    filters = AuditFilters({name: options.get(name) for name in AuditFilters.base_fields})
    if not filters.is_valid():
        name, errors = next(iter(filters.errors.items()))
        raise CommandError(f"--{name}: {errors[0]}")
    reader = replace(COMMAND_LINE, roles=frozenset({Role.VIEWER if masked else Role.SUPPORT}))
    written = Count()
    with progress(lambda: f"Wrote {written.done:,} events"):
        for text, count in export(reader, filters.search(), form):
            command.stdout.write(text, ending="")
            written.done += count
