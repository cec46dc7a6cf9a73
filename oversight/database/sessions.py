"""Every connection to Oversight's database is one of these two, in the pool or outside it."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, ClassVar, Self

import psycopg
from psycopg.pq import TransactionStatus

from oversight.database import parameters, silence

ABOUT_THE_SESSION = f"""
    SELECT ({parameters.WAITS_FOR_STANDBYS}), {silence.SESSION_NAME}
    FROM pg_stat_get_activity(pg_backend_pid())
"""


class Session(silence.Watched):
    """Has a session of the server to itself, so it sets its parameters once."""

    is_serving: ClassVar[bool] = False  # in a web process or a worker
    answered_at = 0.0

    @classmethod
    def connect(cls, conninfo: str = "", **options: Any) -> Self:
        session = super().connect(conninfo, **options)
        if cls.is_serving:
            session.patience_seconds = silence.MAX_SILENCE_SECONDS
        try:
            ((applies, name),) = session.cursor().execute(ABOUT_THE_SESSION)
            needed = parameters.needed(session.info, applies=applies, serving=cls.is_serving)
            session._set_up(needed, name)
        except BaseException:
            session.close()
            raise
        return session

    def execute(self, *arguments: Any, **options: Any) -> psycopg.Cursor[Any]:
        with self.one_statement():
            return super().execute(*arguments, **options)

    @contextmanager
    def one_statement(self) -> Iterator[None]:
        try:
            yield
        except psycopg.errors.ReadOnlySqlTransaction:
            self.close()  # It would stay read-only after the database has been opened again.
            raise

    @contextmanager
    def one_transaction(self) -> Iterator[None]:
        """In place of `transaction`, which would begin one behind the back of `SharedSession`."""
        self.autocommit = False
        try:
            yield
            self.commit()
        finally:
            with suppress(psycopg.OperationalError):
                self.rollback()
                self.autocommit = True

    def _set_up(self, needed: dict[str, str], name: str) -> None:
        self.take_name(name)
        self.execute(parameters.setting(needed | parameters.OF_A_SESSION, local=False))


class SharedSession(Session):
    """Behind a pooler, each transaction may get another session, and must leave nothing in it."""

    def _set_up(self, needed: dict[str, str], name: str) -> None:
        self.take_name(f"oversight {secrets.token_hex(8)}")
        values = {**parameters.OF_A_TRANSACTION, **needed, "application_name": self.name}
        self._opening = parameters.setting(values, local=True)

    @contextmanager
    def one_statement(self) -> Iterator[None]:
        with super().one_statement():
            if self.info.transaction_status != TransactionStatus.IDLE:
                yield
            elif self.autocommit:
                with self.one_transaction(), self.one_statement():
                    yield
            else:
                self.cursor().execute(self._opening)
                yield
