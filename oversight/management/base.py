from argparse import SUPPRESS, ArgumentTypeError
from collections.abc import Sequence
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from oversight.embedded import Server


class OversightCommand(BaseCommand):
    """One of the product's commands. The first line of `help` appears in `oversight --help`.

    A `Refusal`, `SetupError` or `CommandError` from `handle` is printed, and the exit status is 1.
    `call_command` runs `handle` alone, on the database that is already there.
    """

    # Whether the servers are started or joined first.
    needs_database = True
    # Whether the embedded database is migrated first, and any other refused if it is behind.
    needs_migrations = True
    # Whether it may use a database that a restore has loaded and not yet made safe.
    runs_during_restore = False
    # The embedded servers in use while `handle` runs.
    servers: Sequence[Server] = ()

    requires_system_checks = []

    def prepare(self, options: dict[str, Any]) -> None:
        """Runs before any server starts: the place to fail early or choose a data folder."""

    def add_base_argument(self, parser: CommandParser, *args: Any, **kwargs: Any) -> None:
        parser.add_argument(*args, **{**kwargs, "help": SUPPRESS})


def whole_number(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"{text!r} is not a whole number")
    return int(text)


def positive_number(text: str) -> int:
    if whole_number(text) == 0:
        raise ArgumentTypeError("must be at least 1")
    return int(text)
