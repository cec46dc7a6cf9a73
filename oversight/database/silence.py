"""Giving up on a connection that has gone silent, as after a failover.

A timeout cannot tell silence from long work, and keepalives are answered by any proxy on the way.
So whoever has waited a while asks the server, on a new connection, whether it is at work.
"""

import threading
import time
from collections.abc import Generator
from contextlib import suppress
from typing import Any, ClassVar, Self, TypeVar
from weakref import WeakSet

import psycopg

Result = TypeVar("Result")

ASK_EVERY_SECONDS = 2.0
MAX_ASKING_SECONDS = 2
MAX_SILENCE_SECONDS = 5  # in web processes and workers, where trying again costs little
MAX_SILENCE_IN_COMMANDS_SECONDS = 30

# A process id alone could be another session's, on another server.
SESSION_NAME = "pid || ' ' || extract(epoch FROM backend_start)"
IS_NAMED = f"%(name)s IN (application_name, {SESSION_NAME})"
AT_WORK = f"""
    SELECT 1 FROM pg_stat_activity WHERE {IS_NAMED} AND wait_event_type IS DISTINCT FROM 'Client'
"""
# The idle ones are most likely silent too, and would take up the server's connections for good.
END = f"""
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE {IS_NAMED} OR (state = 'idle' AND {SESSION_NAME} = ANY(%(others)s))
"""

_one_question = threading.Lock()
_registering = threading.Lock()
_named: WeakSet["Watched"] = WeakSet()


class Silent(psycopg.OperationalError):
    """The statement may or may not have been carried out."""


class Watched(psycopg.Connection[Any]):
    """Until it has a name, nobody can ask after it, and its patience is a plain deadline."""

    last_silence_at: ClassVar[float] = 0.0  # of any connection in this process
    patience_seconds: float = MAX_SILENCE_IN_COMMANDS_SECONDS
    name = ""
    _address: dict[str, Any]

    @classmethod
    def connect(cls, conninfo: str = "", **options: Any) -> Self:
        connection = super().connect(conninfo, **options)
        connection._address = {**options, "conninfo": conninfo}
        return connection

    def take_name(self, name: str) -> None:
        """Its session's `SESSION_NAME`, or an application name that no other has."""
        self.name = name
        with _registering:
            _named.add(self)

    def wait(self, gen: Generator[Any, Any, Result], *arguments: Any, **options: Any) -> Result:
        try:
            return super().wait(self._watching(gen), *arguments, **options)
        except Silent:
            self.close()
            if self.name:
                Watched.last_silence_at = time.monotonic()
                with _registering:
                    others = [other.name for other in _named]
                self._ask(END, others=others)
            raise

    def _watching(self, exchange: Generator[Any, Any, Result]) -> Generator[Any, Any, Result]:
        """psycopg resumes an exchange when its socket is ready, and else ten times a second."""
        alive_at = asked_at = time.monotonic()
        # Time alone proves nothing, as this process may have been frozen. Nor does one answer:
        # the reply may have been on its way.
        doubts, enough_doubts = 0, 2 if self.name else 1
        try:
            wanted = next(exchange)
            while True:
                ready, now = (yield wanted), time.monotonic()
                if ready:
                    alive_at, asked_at, doubts = now, now, 0
                elif doubts >= enough_doubts and now - alive_at > self.patience_seconds:
                    raise Silent(f"the connection has been silent for {now - alive_at:.0f} s")
                elif now - asked_at > ASK_EVERY_SECONDS:
                    asked_at, doubts = now, doubts + 1
                    if self._is_at_work():
                        alive_at, doubts = time.monotonic(), 0
                wanted = exchange.send(ready)
        except StopIteration as end:
            return end.value  # type: ignore[no-any-return]

    def _is_at_work(self) -> bool:
        if not self.name or not _one_question.acquire(timeout=ASK_EVERY_SECONDS):
            return False
        try:
            return self._ask(AT_WORK)
        finally:
            _one_question.release()

    def _ask(self, question: str, **values: Any) -> bool:
        address = {**self._address, "autocommit": True, "connect_timeout": MAX_ASKING_SECONDS}
        with suppress(psycopg.Error), Watched.connect(**address) as other:
            other.patience_seconds = MAX_ASKING_SECONDS
            return bool(other.execute(question, {"name": self.name, **values}).fetchall())
        return False
