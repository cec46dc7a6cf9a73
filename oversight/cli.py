"""The `oversight` command."""

import atexit
import difflib
import gc
import os
import sys
import tomllib
from contextlib import ExitStack
from importlib import metadata
from pathlib import Path

import django
import psycopg
from django import db
from django.core.management import find_commands, get_commands, load_command_class
from django.core.management.base import BaseCommand, CommandError

from approvals.saga.errors import Refusal
from oversight import environment, runtime
from oversight.errors import SetupError
from oversight.management.base import OversightCommand
from oversight.paths import CHECKOUT
from oversight.processes.signals import exit_by, on_stop_signal, stop_with_parent
from oversight.utf8 import use_utf8

DJANGO_COMMANDS_WITHOUT_DATABASE = {"check", "diffsettings", "findstatic", "makemigrations"}
# The order of `--help`. Commands that are not named follow by alphabet.
FIRST_COMMANDS = ["demo", "serve", "apply", "try", "agent", "user", "audit", "doctor"]


def main() -> None:
    use_utf8()
    # A DJANGO_SETTINGS_MODULE in the shell is most likely another project's.
    module = environment.text("OVERSIGHT_SETTINGS_MODULE") or "oversight.settings"
    os.environ["DJANGO_SETTINGS_MODULE"] = module
    atexit.register(gc.freeze)  # Or Python takes all of Django apart before it ends.
    try:
        with on_stop_signal(exit_by):
            stop_with_parent()
            _dispatch(sys.argv[1:])
    except Refusal as refusal:
        is_placed = not refusal.field or refusal.field in refusal.message
        _fail(refusal.message if is_placed else f"{refusal.field}: {refusal.message}")
    except SetupError as error:
        _fail(str(error))
    except CommandError as error:
        _fail(str(error), error.returncode)
    except (psycopg.OperationalError, db.OperationalError) as error:
        _fail(runtime.why_no_database(error))
    except BrokenPipeError:
        # The reader left, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def _dispatch(arguments: list[str]) -> None:
    match arguments:
        case ["--version" | "version"]:
            print(f"oversight {_version()}")
        case [] | ["--help" | "-h" | "help"]:
            django.setup()
            print(_overview())
        case ["help", name, *_]:
            _dispatch([name, "--help"])
        case [name, *rest]:
            django.setup()
            _run(name, rest)


def _run(name: str, arguments: list[str]) -> None:
    command = _load(name)
    # Makes the parser print its usage and exit, where it would otherwise raise.
    command._called_from_command_line = True  # type: ignore[attr-defined]
    options = vars(command.create_parser("oversight", name).parse_args(arguments))
    if options["settings"]:
        raise CommandError("Name a settings module in OVERSIGHT_SETTINGS_MODULE, not --settings.")
    with ExitStack() as stack:
        if isinstance(command, OversightCommand):
            command.prepare(options)
            if command.needs_database:
                command.servers = stack.enter_context(runtime.servers_running())
                if not command.runs_during_restore:
                    runtime.require_no_restore()
                if command.needs_migrations:
                    runtime.require_migrations()
        elif name not in DJANGO_COMMANDS_WITHOUT_DATABASE or options.get("databases"):
            stack.enter_context(runtime.servers_running())
        elif name == "makemigrations":
            # The only way to keep it from comparing its history with a database.
            db.connection.settings_dict["ENGINE"] = "django.db.backends.dummy"
        command.execute(*options.pop("args", ()), **options)


def _load(name: str) -> BaseCommand:
    app = get_commands().get(name)
    if app == "django_rq":
        raise CommandError(
            f"`{name}` is not offered: RQ's own commands trust what they find in Redis. "
            "Use `oversight worker` to work, and `oversight rqstats` to see the queues.",
            returncode=2,
        )
    if app:
        return load_command_class(app, name)
    close = difflib.get_close_matches(name, _own_commands(), n=1)
    hint = f"Did you mean `oversight {close[0]}`?" if close else "`oversight --help` lists them."
    raise CommandError(f"There is no command {name!r}. {hint}", returncode=2)


def _own_commands() -> list[str]:
    names = find_commands(str(Path(__file__).parent / "management"))
    first = [name for name in FIRST_COMMANDS if name in names]
    return first + sorted(set(names) - set(first))


def _overview() -> str:
    summaries = {name: _load(name).help.partition("\n")[0] for name in _own_commands()}
    return "\n".join(
        [
            "usage: oversight COMMAND [OPTIONS]",
            "",
            "Holds an AI agent's irreversible steps for a person, and sends each once.",
            "",
            "commands:",
            *(f"  {name:<11}{summary}" for name, summary in summaries.items()),
            "",
            "`oversight COMMAND --help` lists a command's options. Without DATABASE_URL and",
            "REDIS_URL, Oversight runs its own servers and keeps its data in OVERSIGHT_DATA_DIR.",
        ]
    )


def _version() -> str:
    if CHECKOUT:
        return str(tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["version"])
    return metadata.version("oversight")


def _fail(message: str, status: int = 1) -> None:
    print(message, file=sys.stderr)
    sys.exit(status)
