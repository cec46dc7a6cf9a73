"""How a worker's many threads share the database."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

# These keep a process busy. More only fight over the interpreter, and over more connections.
TRANSACTIONS_AT_ONCE = 4
# A turn may be held up by a frozen process's lock, which must not hold up every other run.
MAX_WAIT_FOR_TURN_SECONDS = 2

_turns = threading.Semaphore(TRANSACTIONS_AT_ONCE)


@contextmanager
def database_turn() -> Iterator[None]:
    has_turn = _turns.acquire(timeout=MAX_WAIT_FOR_TURN_SECONDS)
    try:
        yield
    finally:
        release_database()
        if has_turn:
            _turns.release()


def release_database() -> None:
    """Back to the pool, which also replaces a connection that has broken."""
    if not connection.in_atomic_block:
        connection.close()
