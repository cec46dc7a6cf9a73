from typing import Any

from django.core.management.base import CommandParser

from oversight.management.audit import checkpoint, erase, export, verify
from oversight.management.base import OversightCommand

VERBS: dict[str, Any] = {
    "verify": verify,
    "checkpoint": checkpoint,
    "export": export,
    "erase": erase,
}


class Command(OversightCommand):
    help = "Verify or export the record, take a checkpoint of it, or erase a person from it."

    def add_arguments(self, parser: CommandParser) -> None:
        verbs = parser.add_subparsers(dest="verb", required=True)
        for name, verb in VERBS.items():
            verb.add_arguments(verbs.add_parser(name, help=verb.__doc__, description=verb.__doc__))

    def handle(self, *, verb: str, **options: Any) -> None:
        VERBS[verb].run(self, **options)
