from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from oversight.database.sessions import Session


def connect_directly() -> Session:
    """A connection outside the pool. It fails at once and says why, where the pool would wait."""
    kind: type[Session] = connection.settings_dict["OPTIONS"]["pool"]["connection_class"]
    return kind.connect(**connection.get_connection_params(), autocommit=True)


@contextmanager
def lock_holder() -> Iterator[Session]:
    """An open transaction. Behind a pooler, a session's lock would outlive whoever took it."""
    with connect_directly() as holder, holder.one_transaction():
        yield holder
