"""The life of one embedded server, which any number of commands may share.

Three locks in the data folder order them. `control` is held to start or stop the server. `users`
is shared by every command that needs it, and the last to leave stops it. `alive` is inherited by
the server's own processes, so it tells whether they exist however they or their starter ended.
"""

import hashlib
import os
import re
import signal
import stat
import subprocess
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from oversight.embedded.locks import is_locked, is_shared, locked
from oversight.errors import SetupError
from oversight.processes.signals import uninterrupted

START_SECONDS = 120
STOP_SECONDS = 30
POLL_SECONDS = 0.02
# A socket's whole path must fit in about 100 bytes, and appear unquoted in a URL.
USABLE_FOR_SOCKETS = re.compile(r"[A-Za-z0-9_./-]{1,75}")


class Server(ABC):
    name: str
    title: str
    url_setting: str
    # From the gentlest to the last resort.
    stop_signals: tuple[signal.Signals, ...]

    def __init__(self, data_dir: Path) -> None:
        self.data_dir = data_dir
        self.run_dir = data_dir / "run"
        self.log_file = data_dir / f"{self.name}.log"
        self.socket_dir = self.run_dir / self.name
        if not USABLE_FOR_SOCKETS.fullmatch(str(self.socket_dir)):
            # Not TMPDIR: commands that differ in it must still find each other.
            digest = hashlib.sha256(bytes(self.socket_dir)).hexdigest()[:16]
            self.socket_dir = Path(f"/tmp/oversight-{os.geteuid()}-{digest}", self.name)
        self._child: subprocess.Popen[bytes] | None = None

    @property
    @abstractmethod
    def url(self) -> str: ...

    @property
    @abstractmethod
    def pid_file(self) -> Path: ...

    @abstractmethod
    def _launch(self, alive: int) -> None:
        """Prepares the server's files and spawns it. No process of an earlier start is left."""

    @abstractmethod
    def _answers(self) -> bool: ...

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Starts or joins the server, and afterwards stops it unless someone else still uses it."""
        self._make_folders()
        try:
            with locked(self._lock("users"), shared=True):
                self.start()
                yield
        finally:
            with uninterrupted():
                self._stop_if_unused()

    def is_running(self) -> bool:
        if self._child:
            self._child.poll()
        return is_locked(self._lock("alive"))

    def has_users(self) -> bool:
        return is_shared(self._lock("users"))

    def pid(self) -> int | None:
        try:
            return abs(int(self.pid_file.read_text().split()[0])) or None
        except (OSError, ValueError, IndexError):
            return None

    def start(self) -> None:
        """Returns once the server answers, whether or not it ran before."""
        self._make_folders()
        with locked(self._lock("control")):
            # What is running may be on its way up, or on its way down.
            if self._wait_for_answer():
                return
            self._end_stray_child()
            self._make_socket_dir()
            with locked(self._lock("alive")) as alive:
                self._launch(alive)
            if not self._wait_for_answer():
                raise self._failure("did not start")

    def stop(self) -> None:
        for stop_signal in self.stop_signals:
            deadline = time.monotonic() + STOP_SECONDS
            signalled = False
            while self.is_running() and time.monotonic() < deadline:
                if not signalled and (pid := self.pid()):
                    with suppress(ProcessLookupError):
                        os.kill(pid, stop_signal)
                    signalled = True
                time.sleep(POLL_SECONDS)
        if self.is_running():
            raise self._failure("did not stop")
        self._end_stray_child()
        if self.socket_dir.parent != self.run_dir:
            with suppress(OSError):
                self.socket_dir.rmdir()
                self.socket_dir.parent.rmdir()

    def _stop_if_unused(self) -> None:
        if not self.run_dir.exists():
            self._end_stray_child()
        # Asked twice, so that leaving never waits for someone else's download or slow start.
        elif not self.has_users():
            with locked(self._lock("control")):
                if not self.has_users():
                    self.stop()

    def _end_stray_child(self) -> None:
        """Reaps our child, and ends it if it ran on after its data folder was deleted."""
        if self._child:
            self._child.kill()
            self._child.wait()

    def _spawn(
        self, command: Sequence[str | Path], descriptors: Sequence[int], **account: Any
    ) -> subprocess.Popen[bytes]:
        with self.log_file.open("ab") as log, uninterrupted():
            self._child = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd="/",
                env={"PATH": os.defpath, "LC_ALL": "C"},
                pass_fds=descriptors,
                # Ctrl-C must not reach it: workers that are finishing still need the server.
                start_new_session=True,
                **account,
            )
        return self._child

    def _wait_for_answer(self) -> bool:
        """False as soon as the server has no process."""
        deadline = time.monotonic() + START_SECONDS
        while self.is_running():
            if self._answers():
                return True
            if time.monotonic() > deadline:
                raise self._failure(f"has not answered for {START_SECONDS} seconds")
            time.sleep(POLL_SECONDS)
        return False

    def _failure(self, what: str) -> SetupError:
        last_lines = self.log_file.read_text(errors="replace").strip().splitlines()[-5:]
        return SetupError(
            f"The embedded {self.title} {what}. Fix the cause below, or set {self.url_setting} "
            f"to a server of your own. {self.log_file} ends:\n  " + "\n  ".join(last_lines)
        )

    def _lock(self, purpose: str) -> Path:
        return self.run_dir / f"{self.name}.{purpose}"

    def _make_folders(self) -> None:
        try:
            self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            _make_private(self.run_dir)
        except OSError as error:
            raise SetupError(
                f"Cannot keep data in {self.data_dir}: {error.strerror}. "
                "Set OVERSIGHT_DATA_DIR to a folder that you can write to."
            ) from error

    def _make_socket_dir(self) -> None:
        _make_private(self.socket_dir.parent)
        self.socket_dir.mkdir(mode=0o700, exist_ok=True)
        for left_over in self.socket_dir.iterdir():
            left_over.unlink()


def _make_private(folder: Path) -> None:
    """The sockets ask for no password, so this folder is all that keeps other people out."""
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.geteuid():
        raise SetupError(
            f"{folder} belongs to another user. "
            "Run Oversight as that user, or set OVERSIGHT_DATA_DIR to a folder of your own."
        )
    folder.chmod(0o700)
