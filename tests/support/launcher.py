"""Forks commands from a process that has their libraries loaded, which halves each start.

A command still reads its settings and sets Django up by itself, in a process of its own.
"""

import gc
import importlib
import os
import runpy
import subprocess
import sys
import threading
from contextlib import contextmanager
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from types import SimpleNamespace

from oversight.paths import CHECKOUT
from oversight.processes.signals import PARENT_SETTING

# None of these may read a setting or start a thread when it is imported.
PRELOADED = (
    *("approvals.connectors.statements", "approvals.notifications.delivering", "oversight.cli"),
    *("approvals.saga.flow.progress", "approvals.saga.observing", "approvals.saga.world"),
    *("babel.dates", "cryptography.fernet", "django.contrib.postgres.fields", "django.test"),
    *("fido2.server", "prometheus_client", "psycopg_pool", "requests", "rq", "uvicorn", "uvloop"),
)
READ_AS_PYTHON_STARTS = ("PYTHON", "LANG", "LC_", "LD_")


class Launcher:
    def __init__(self, pid, line, environment):
        self._pid, self._line, self._environment = pid, line, environment
        self._turn = threading.Lock()

    def suits(self, environment):
        differences = environment.items() ^ self._environment.items()
        return not any(name.startswith(READ_AS_PYTHON_STARTS) for name, _ in differences)

    def start(self, arguments, environment, files, cwd):
        """`files` are its three streams. What it returns has the `pid` and `poll` of a `Popen`."""
        environment = {**environment, PARENT_SETTING: str(self._pid)}
        pid = self._ask("start", arguments, environment, files, cwd or Path.cwd())
        return SimpleNamespace(pid=pid, poll=lambda: self._ask("poll", pid))

    def _ask(self, *request):
        with self._turn:
            self._line.send(request)
            return self._line.recv()


@contextmanager
def launcher_running():
    """However pytest ends, the launcher follows, and its commands follow that."""
    environment = {**os.environ, "PYTHONUNBUFFERED": "1"}
    ours, theirs = Pipe()
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-m", __name__, str(theirs.fileno())],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            env=environment,
            cwd=CHECKOUT,
            pass_fds=[theirs.fileno()],
            start_new_session=True,
        )
    with process, ours:
        yield Launcher(process.pid, ours, environment)


def _serve(line):
    """Returns only in a new process, with what that is to run."""
    statuses = {}
    while True:
        match line.recv():
            case ("poll", pid):
                if pid not in statuses and (ended := os.waitpid(pid, os.WNOHANG))[0]:
                    statuses[pid] = os.waitstatus_to_exitcode(ended[1])
                line.send(statuses.get(pid))
            case ("start", *command):
                if (pid := os.fork()) == 0:
                    os.setsid()  # Before it answers, as its group may be signalled at once.
                    line.send(os.getpid())
                    return command
                statuses.pop(pid, None)


def _become(arguments, environment, files, cwd):
    for number, path in enumerate(files):
        with path.open("w" if number else "r") as file:
            os.dup2(file.fileno(), number)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(cwd)
    sys.argv[1:] = arguments
    runpy.run_path(str(CHECKOUT / "manage.py"), run_name="__main__")


if __name__ == "__main__":
    sys.modules["httpx._main"] = None  # As in tests/settings.py.
    for module in PRELOADED:
        importlib.import_module(module)
    gc.freeze()
    with Connection(int(sys.argv[1])) as line:
        try:
            command = _serve(line)
        except EOFError:
            os._exit(0)
    _become(*command)
