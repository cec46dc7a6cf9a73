from datetime import timedelta
from typing import Any

from django.core.management.base import CommandError, CommandParser

from approvals.selectors.access.people import agent_named, agents
from approvals.selectors.catalogs import current_catalog
from approvals.services.access.accounts import COMMAND_LINE, agent_add
from approvals.services.access.agents import agent_set_active, keys_rotate
from oversight.management.base import OversightCommand, whole_number

MAX_OVERLAP_HOURS = 365 * 24


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


class Command(OversightCommand):
    help = "Add an agent and print its key, rotate its keys, or shut it out."

    def add_arguments(self, parser: CommandParser) -> None:
        verbs = parser.add_subparsers(dest="verb", required=True)
        verbs.add_parser("list", help="list the agents")
        add = verbs.add_parser("add", help="add an agent, and print its key")
        rotate = verbs.add_parser("rotate", help="print a new key, and retire the others")
        off = verbs.add_parser("deactivate", help="refuse its keys")
        on = verbs.add_parser("reactivate", help="accept its keys again")
        for one in (add, rotate, off, on):
            one.add_argument("name", metavar="NAME")
        rotate.add_argument(
            "--overlap",
            type=whole_number,
            default=24,
            metavar="HOURS",
            help="how long the other keys go on working (default: %(default)s)",
        )
        limit: dict[str, Any] = {"type": _names, "action": "extend", "metavar": "A,B"}
        add.add_argument("--actions", **limit, help="the only actions that it may use")
        add.add_argument("--tasks", **limit, help="the only tasks that it may run")
        add.add_argument(
            "--may-declare",
            action="store_true",
            help="let it declare actions that it performs itself",
        )

    def handle(self, *, verb: str, name: str = "", **options: Any) -> None:
        if verb == "list":
            for agent in agents():
                self.stdout.write(f"{agent}\t{'active' if agent.is_active else 'deactivated'}")
        elif verb == "add":
            self._add(name, **options)
        elif verb == "rotate":
            self._rotate(name, options["overlap"])
        else:
            agent_set_active(COMMAND_LINE, agent_named(name), active=verb == "reactivate")
            self.stdout.write(f"Saved {name}.")

    def _rotate(self, name: str, hours: int) -> None:
        if hours > MAX_OVERLAP_HOURS:
            raise CommandError(f"--overlap is at most {MAX_OVERLAP_HOURS} hours.")
        key = keys_rotate(COMMAND_LINE, agent_named(name), timedelta(hours=hours))
        said = f"Its other keys stop within {hours} h. The new one is shown only this once:"
        self.stderr.write(said, str)
        self.stdout.write(key)

    def _add(
        self,
        name: str,
        *,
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
