"""Real `oversight` commands, run as subprocesses."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path

import httpx
import pytest
from django.conf import settings
from django.db import connection

from oversight.processes.signals import PARENT_SETTING
from oversight.processes.supervisor import oversight_command
from tests.support.janitor import stop_servers
from tests.support.launcher import launcher_running

# Generous, because it is only ever used up by a test that is failing.
PATIENCE_SECONDS = 60


def wait_for(condition, what="the condition", *, seconds=PATIENCE_SECONDS):
    """Returns the first true value of `condition()`. `what` may be a function."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            pytest.fail(f"Waited {seconds} s for {what() if callable(what) else what}")
        time.sleep(0.05)
    return value


class Process:
    """One command. `url` and `port` are set for a web server."""

    url = port = None

    def __init__(self, arguments, environment, folder, launcher, *, stdin="", cwd=None):
        arguments = list(map(str, arguments))
        self.name = " ".join(["oversight", *arguments])
        self._folder = Path(tempfile.mkdtemp(dir=folder))
        files = [self._folder / name for name in ("in", "out", "err")]
        for file, text in zip(files, (stdin, "", ""), strict=True):
            file.write_text(text)
        if launcher and launcher.suits(environment):
            self._popen = launcher.start(arguments, environment, files, cwd)
        else:
            with files[0].open() as given, files[1].open("w") as out, files[2].open("w") as err:
                self._popen = subprocess.Popen(
                    oversight_command(*arguments),
                    stdin=given,
                    stdout=out,
                    stderr=err,
                    env=environment,
                    cwd=cwd,
                    start_new_session=True,
                )
        self.pid = self._popen.pid

    @property
    def stdout(self):
        return (self._folder / "out").read_text(errors="replace")

    @property
    def stderr(self):
        return (self._folder / "err").read_text(errors="replace")

    @property
    def log(self):
        return self.stdout + self.stderr

    @property
    def returncode(self):
        """None while it runs."""
        return self._popen.poll()

    def wait(self):
        wait_for(lambda: self.returncode is not None, lambda: f"`{self.name}` to end:\n{self.log}")
        return self.returncode

    def wait_for_log(self, pattern):
        """Returns the match of a regular expression, once the process has printed it."""

        def found():
            has_ended = self.returncode is not None
            match = re.search(pattern, self.log)
            if has_ended and not match:
                pytest.fail(f"`{self.name}` ended without printing {pattern!r}:\n{self.log}")
            return match

        return wait_for(found, lambda: f"`{self.name}` to print {pattern!r}:\n{self.log}")

    def send_signal(self, number):
        """Signals the whole process group, as a terminal does."""
        if self.returncode is None:
            os.killpg(self.pid, number)

    def stop(self):
        """Asks it to stop, waits, and returns its exit status."""
        self.send_signal(signal.SIGTERM)
        return self.wait()

    def kill(self):
        self.send_signal(signal.SIGKILL)
        self.wait()


class Processes:
    """Starts commands, and ends them with the test.

    `env` adds to the environment, and None in it removes a variable. Each method passes `env`,
    `stdin` and `cwd` on to `start`.
    """

    def __init__(self, folder, environment, launcher=None):
        self._folder = folder
        self._launcher = launcher
        self._environment = environment
        self._started = []

    def start(self, *arguments, env=None, **options):
        environment = {
            **os.environ,
            "OVERSIGHT_SETTINGS_MODULE": "tests.settings",
            PARENT_SETTING: os.getpid(),
            "PYTHONUNBUFFERED": "1",
            **self._environment(),
            **(env or {}),
        }
        given = {name: str(value) for name, value in environment.items() if value is not None}
        self._started.append(Process(arguments, given, self._folder, self._launcher, **options))
        return self._started[-1]

    def run(self, *arguments, **options):
        """Runs a command to its end."""
        process = self.start(*arguments, **options)
        process.wait()
        return process

    def web(self, *arguments, port=0, **options):
        """A web server that answers at `.url`. Pass an earlier one's `.port` to restart there."""
        process = self.start("web", "--port", port, *arguments, **options)
        self._find_address(process)
        httpx.get(f"{process.url}/healthz", timeout=PATIENCE_SECONDS, trust_env=False)
        return process

    def worker(self, *, threads=4, **options):
        process = self.start("worker", "--threads", threads, **options)
        process.wait_for_log("Working with")
        return process

    def serve(self, *arguments, port=0, **options):
        process = self.start("serve", "--port", port, *arguments, **options)
        process.wait_for_log("is ready at")
        self._find_address(process)
        return process

    def _find_address(self, process):
        address = process.wait_for_log(r"Listening on (\S+:(\d+))\n")
        process.url, process.port = address[1], int(address[2])

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for process in self._started:
            # A supervisor must stop its children first, or they would work on into the next test.
            supervises = process.name.split()[1:2] in (["serve"], ["demo"])
            process.send_signal(signal.SIGTERM if supervises else signal.SIGKILL)
        for process in self._started:
            process.wait()
            # pytest shows this when the test has failed.
            print(f"--- {process.name}\n{process.log}")


@pytest.fixture(scope="session")
def launcher():
    """None where a fork without exec is unsafe, as on macOS."""
    with launcher_running() if sys.platform == "linux" else nullcontext() as running:
        yield running


@pytest.fixture
def processes(transactional_db, postgres_server, scratch_dir, launcher):
    """Commands that share this test's database and Redis."""

    def environment():
        return {
            "DATABASE_URL": postgres_server.url_of(connection.settings_dict["NAME"]),
            "REDIS_URL": settings.REDIS_URL,
        }

    with Processes(scratch_dir, environment, launcher) as started:
        yield started


@pytest.fixture
def standalone(data_dir, scratch_dir):
    """Commands as a new user runs them: no URLs, no secret key, and `data_dir` still empty."""
    environment = {"OVERSIGHT_DATA_DIR": data_dir, "OVERSIGHT_SECRET_KEY": None}
    with Processes(scratch_dir, lambda: environment) as started:
        yield started
    stop_servers(data_dir)
