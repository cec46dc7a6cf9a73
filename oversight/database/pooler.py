"""Noticing a pooler that hands one session to several clients."""

from typing import Any

from django.db import connection

from oversight.database.sessions import SharedSession
from oversight.database.silence import Watched
from oversight.errors import SetupError


def is_expected() -> bool:
    return connection.settings_dict["OPTIONS"]["pool"]["connection_class"] is SharedSession


def require_no_surprise() -> None:
    """Comes before any other use of the database, which would leave settings in shared sessions."""
    if not is_expected() and shares_sessions():
        raise SetupError(
            "DATABASE_URL leads to a pooler in transaction mode, such as PgBouncer. "
            "Set OVERSIGHT_DATABASE_POOLER=on, or name PostgreSQL itself."
        )


def shares_sessions() -> bool:
    """False for a pooler in session mode, which needs no care."""
    with _connect() as one:
        first = _server_process(one)
        if first == one.info.backend_pid:  # A pooler greets its clients with a number of its own.
            return False
        with _connect() as other:
            # Twice in a row, for a pooler that takes its sessions in turn.
            seen = [(each, _server_process(each)) for each in (other, other, one, one) * 5]
    ours = {first, *(process for each, process in seen if each is one)}
    others = {process for each, process in seen if each is other}
    return len(ours) > 1 or len(others) > 1 or ours == others


def _connect() -> Watched:
    return Watched.connect(**connection.get_connection_params(), autocommit=True)


def _server_process(client: Watched) -> Any:
    ((process,),) = client.execute("SELECT pg_backend_pid()", prepare=False)
    return process
