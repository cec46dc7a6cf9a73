"""Erase one person's data. It shows what it would do, and does it only with --yes."""

from argparse import ArgumentParser
from collections.abc import Collection, Iterator
from typing import Any
from uuid import UUID

from django.core.management.base import BaseCommand, CommandError

from approvals import models
from approvals.notifications.text import counted
from approvals.services.access.accounts import COMMAND_LINE
from approvals.services.privacy.erasure import Plan, erase, plan_for_customer, plan_for_staff
from oversight.logs import printable
from oversight.management.progress import Count, progress

MAX_LISTED = 50


def add_arguments(parser: ArgumentParser) -> None:
    who = parser.add_mutually_exclusive_group(required=True)
    who.add_argument(
        "texts", nargs="*", default=[], metavar="TEXT", help="a customer's addresses and names"
    )
    who.add_argument("--staff", metavar="NAME", help="a member of staff, by their sign-in name")
    parser.add_argument("--note", default="", help="goes on the record, such as a ticket's number")
    parser.add_argument("--yes", action="store_true", help="really erase. This cannot be undone")


def run(
    command: BaseCommand, *, texts: list[str], staff: str | None, note: str, yes: bool, **_: Any
) -> None:
    with progress(lambda: "Still searching"):
        plan = (
            plan_for_staff(COMMAND_LINE, staff) if staff else plan_for_customer(COMMAND_LINE, texts)
        )
    for line in _describe(plan):
        command.stdout.write(printable(line))
    if plan.is_empty:
        command.stdout.write("Found nothing to erase.")
        return
    if not yes:
        command.stdout.write("Nothing was changed. To erase this for good, add --yes.")
        return
    runs = Count()
    with progress(lambda: f"Erased {runs.done:,} runs"):
        skipped = erase(COMMAND_LINE, plan, note, runs.set)
    if skipped:
        raise CommandError(
            f"Erased all but {counted(len(skipped), 'run')}. Once they have ended and their "
            "remaining effects are cleared, run this again."
        )
    command.stdout.write("Erased.")


def _describe(plan: Plan) -> Iterator[str]:
    yield from _listed("Erase the content of {}:", plan.whole - plan.skipped)
    in_part = plan.in_part - plan.skipped
    yield from _listed(f"Write {plan.stand_in} for them in {{}}:", in_part)
    elsewhere = {
        "event": plan.system_events,
        "notification": len(plan.deliveries),
        "callback": len(plan.callbacks),
        "observed call": len(plan.observations),
        **plan.labels,
    }
    if found := [counted(count, what) for what, count in elsewhere.items() if count]:
        yield f"Outside runs, erase them from {', '.join(found)}."
    if plan.user:
        yield "Switch their account off." if plan.skipped else "Delete their account and tokens."
    yield from _listed("Skip {}, still going, watched or with remaining effects:", plan.skipped)
    yield from _listed(
        "Leave the name in the content of {}, where it may be somebody else's. "
        "To erase that too, give the name as TEXT:",
        plan.left,
    )
    for definition in plan.definitions:
        yield f"Cannot erase them from {definition}: definitions never change."


def _listed(heading: str, run_ids: Collection[UUID]) -> Iterator[str]:
    if run_ids:
        yield heading.format(counted(len(run_ids), "run"))
        runs = models.Run.objects.filter(id__in=run_ids).order_by("-created_at")
        for run in runs[:MAX_LISTED]:
            yield f"  {run.id}  {run.created_at:%Y-%m-%d}  {run.status}  {run.title[:80]}"
        if len(run_ids) > MAX_LISTED:
            yield f"  and {len(run_ids) - MAX_LISTED:,} more"
