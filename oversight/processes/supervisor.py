"""Keeps child processes and the embedded servers running."""

import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from oversight.embedded import Server
from oversight.errors import SetupError
from oversight.paths import CHECKOUT
from oversight.processes.signals import PARENT_SETTING, on_stop_signal

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.2
GRACE_SECONDS = 60
# Wrappers such as `timeout` deliver one request to stop twice.
SAME_REQUEST_SECONDS = 1


def oversight_command(*arguments: str) -> list[str]:
    """The command line that runs this same installation of Oversight."""
    program = [str(CHECKOUT / "manage.py")] if CHECKOUT else ["-P", "-m", "oversight"]
    return [sys.executable, *program, *arguments]


@dataclass
class Backoff:
    """Pauses between restarts, which double for as long as the restarted thing keeps dying."""

    FIRST_SECONDS = 0.5
    MAX_SECONDS = 30.0
    HEALTHY_SECONDS = 60.0

    pause_seconds: float = 0.0
    restart_at: float = 0.0

    def note_death(self, now: float) -> None:
        if now - self.restart_at > self.HEALTHY_SECONDS:
            self.pause_seconds = 0.0
        doubled = max(2 * self.pause_seconds, self.FIRST_SECONDS)
        self.pause_seconds = min(doubled, self.MAX_SECONDS)
        self.restart_at = now + self.pause_seconds


@dataclass
class Child:
    name: str
    command: Sequence[str]
    descriptors: Sequence[int]
    process: subprocess.Popen[bytes] | None = None
    backoff: Backoff = field(default_factory=Backoff)

    def start(self) -> None:
        self.process = subprocess.Popen(
            self.command,
            stdin=subprocess.DEVNULL,
            env={**os.environ, PARENT_SETTING: str(os.getpid())},
            pass_fds=self.descriptors,
            # Ctrl-C reaches the supervisor alone, which then stops its children itself.
            start_new_session=True,
        )
        logger.info("Started %s (pid %d)", self.name, self.process.pid)

    def is_running(self) -> bool:
        return self.process is not None and self.process.poll() is None


class Supervisor:
    """Restarts what dies while its `with` block runs, and stops its children when that ends.

    A child that is an `oversight` command also stops by itself if this process is killed.
    """

    def __init__(self, servers: Sequence[Server] = ()) -> None:
        self._servers = [(server, Backoff()) for server in servers]
        self._children: list[Child] = []
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._tend, name="supervisor", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_exception: object) -> None:
        began = time.monotonic()
        deadline = began + GRACE_SECONDS

        def hurry(_signal: int) -> None:
            nonlocal deadline
            if time.monotonic() - began > SAME_REQUEST_SECONDS:
                deadline = began

        with on_stop_signal(hurry):
            logger.info("Stopping once the calls in flight finish. Ctrl-C again stops at once")
            self._closing.set()
            self._thread.join()
            for child in self._children:
                if child.process:
                    child.process.terminate()
            while any(child.is_running() for child in self._children):
                if time.monotonic() > deadline:
                    self._kill_children()
                time.sleep(0.02)

    def add(self, name: str, command: Sequence[str], *, descriptors: Sequence[int] = ()) -> None:
        child = Child(name, command, descriptors)
        child.start()
        self._children.append(child)

    def _tend(self) -> None:
        while not self._closing.wait(TICK_SECONDS):
            for server, backoff in self._servers:
                self._tend_server(server, backoff)
            for child in list(self._children):
                self._tend_child(child)

    def _tend_server(self, server: Server, backoff: Backoff) -> None:
        if server.is_running() or time.monotonic() < backoff.restart_at:
            return
        logger.warning("The embedded %s has stopped. Starting it again", server.title)
        backoff.note_death(time.monotonic())
        try:
            server.start()
        except (SetupError, OSError) as error:
            logger.error("%s", error)

    def _tend_child(self, child: Child) -> None:
        if child.process and (status := child.process.poll()) is not None:
            self._note_death(child, f"by signal {-status}" if status < 0 else f"with {status}")
        elif child.process is None and time.monotonic() >= child.backoff.restart_at:
            try:
                child.start()
            except OSError as error:
                self._note_death(child, f"before it began ({error})")

    def _note_death(self, child: Child, how: str) -> None:
        child.process = None
        child.backoff.note_death(time.monotonic())
        pause = child.backoff.pause_seconds
        logger.warning("%s ended %s. Starting it again in %g s", child.name, how, pause)

    def _kill_children(self) -> None:
        for child in self._children:
            if child.process and child.is_running():
                logger.warning("Killing %s. Any call in flight is left in doubt", child.name)
                child.process.kill()
                child.process.wait()
