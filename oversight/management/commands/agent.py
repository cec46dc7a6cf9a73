from typing import Any

from django.core.management.base import CommandParser

from approvals.selectors.catalogs import current_catalog
from approvals.services.access import COMMAND_LINE, agent_add
from oversight.management.base import OversightCommand


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


class Command(OversightCommand):
    help = "Add an agent, and print its key."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_subparsers(dest="verb", required=True).add_parser("add", help=self.help)
        add.add_argument("name", metavar="NAME")
        limit: dict[str, Any] = {"type": _names, "action": "extend", "metavar": "A,B"}
        add.add_argument("--actions", **limit, help="the only actions that it may use")
        add.add_argument("--tasks", **limit, help="the only tasks that it may run")
        add.add_argument(
            "--may-declare",
            action="store_true",
            help="let it declare actions that it performs itself",
        )

    def handle(
        self,
        *,
        name: str,
        actions: list[str] | None,
        tasks: list[str] | None,
        may_declare: bool,
        **options: Any,
    ) -> None:
        key = agent_add(COMMAND_LINE, name, actions=actions, tasks=tasks, may_declare=may_declare)
        catalog = current_catalog()
        unknown = set(tasks or ()) - {*catalog.tasks, "steps_verified"}
        if not may_declare:
            unknown |= set(actions or ()) - set(catalog.actions)
        if unknown:
            self.stderr.write(f"Warning: the catalog has no {', '.join(sorted(unknown))}.")
        self.stderr.write(f"Added the agent {name}. Its key is shown only this once:", str)
        self.stdout.write(key)
