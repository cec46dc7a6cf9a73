import signal
from typing import Any

from django.core.management.base import CommandError, CommandParser

from oversight.environment import DEFAULT_PORT
from oversight.management.base import OversightCommand
from oversight.processes.listener import port_number
from oversight.processes.serving import wait_until_healthy
from oversight.processes.signals import exit_by, stop_requests

EXPECT_WARNINGS = "The shop loses some replies on purpose, and each shows here as a warning."


class Command(OversightCommand):
    help = "Run everything with a sample shop, agents and people, apart from your own data."
    # It starts servers itself, in a folder of its own.
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--port",
            type=port_number,
            help=f"the port to listen on (default: {DEFAULT_PORT}; with --check, any free one)",
        )
        parser.add_argument(
            "--check",
            action="store_true",
            help="play every story unattended, and exit 0 only if the shop's books agree",
        )
        parser.add_argument("--fresh", action="store_true", help="erase the earlier demo first")

    def handle(self, *, port: int | None, check: bool, fresh: bool, **options: Any) -> None:
        if check:
            self._check(port or 0, fresh)
        else:
            self._visit(DEFAULT_PORT if port is None else port, fresh)

    def _visit(self, port: int, fresh: bool) -> None:
        # These bring in the whole shop, which `oversight --help` should not wait for.
        from oversight.demo.player import run_until
        from oversight.demo.site import demo_running
        from oversight.demo.visit import host_visitor

        self._say("Starting Oversight and the sample shop...")
        with demo_running(port, throwaway=False, fresh=fresh) as demo, stop_requests() as stop:
            if wait_until_healthy(demo.listener, stop):
                if demo.is_new:
                    self._say("The sample agents are starting their day...")
                    self._say(EXPECT_WARNINGS)
                run_until(stop, host_visitor(demo, self._say))
            self._say("Stopping...")

    def _check(self, port: int, fresh: bool) -> None:
        from oversight.demo.check import describe, judge, perform
        from oversight.demo.player import run_until
        from oversight.demo.site import demo_running
        from oversight.demo.stories import STORIES

        self._say(f"Playing {len(STORIES)} stories against a throwaway Oversight and shop...")
        self._say(EXPECT_WARNINGS)
        with demo_running(port, throwaway=True, fresh=fresh) as demo, stop_requests() as stop:
            performance = run_until(stop, perform(demo))
        if performance is None:
            exit_by(signal.SIGINT)
        report = judge(performance, demo.shop)
        self._say("\n".join(describe(report)))
        if failed := [one.title for outcomes in report.values() for one in outcomes if one.problem]:
            raise CommandError(f"\nThe check failed: {'; '.join(failed)}.")
        self._say(f"\nThe shop's books and mailbox agree with all {len(STORIES)} stories.")

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()
