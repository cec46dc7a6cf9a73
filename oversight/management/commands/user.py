import getpass
import secrets
import sys
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.db import transaction

from approvals.saga.vocabulary import Role
from approvals.services.access import COMMAND_LINE, key_issue, user_add
from oversight.management.base import OversightCommand


class Command(OversightCommand):
    help = "Add a person, with a password or a personal API token."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_subparsers(dest="verb", required=True).add_parser("add", help=self.help)
        add.add_argument("name", metavar="NAME")
        add.add_argument("--role", action="append", required=True, choices=[*map(str, Role)])
        add.add_argument("--group", action="append", default=[], help="as the rules name it")
        add.add_argument("--email", default="", help="where notifications go")
        add.add_argument(
            "--token", action="store_true", help="ask for no password, and print an API token"
        )

    def handle(
        self, *, name: str, role: list[str], group: list[str], email: str, token: bool, **_: Any
    ) -> None:
        chosen = None if token else _ask_for_password()
        password = None if token else chosen or secrets.token_urlsafe(12)
        with transaction.atomic():
            user = user_add(
                COMMAND_LINE, name, roles=role, groups=group, email=email, password=password
            )
            secret = key_issue(COMMAND_LINE, user) if token else password
        if chosen:
            self.stdout.write(f"Added {name}.")
            return
        what = "token" if token else "password"
        self.stderr.write(f"Added {name}. Their {what} is shown only this once:", str)
        self.stdout.write(str(secret))


def _ask_for_password() -> str:
    """Empty: make one up."""
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    password = getpass.getpass("Password (empty to have one made): ")
    if password and getpass.getpass("Again: ") != password:
        raise CommandError("The two passwords differ.")
    return password
