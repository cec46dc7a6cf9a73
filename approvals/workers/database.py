"""How a worker's many threads share the database."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from uuid import UUID

from django.db import connection

# These keep a process busy. More only fight over the interpreter, and over more connections.
TRANSACTIONS_AT_ONCE = 4
# A turn may be held up by a frozen process's lock, which must not hold up every other run.
MAX_WAIT_FOR_TURN_SECONDS = 2
# Only new jobs count, or a few long runs would shut them out.
SHORT_LINE = 16
MAX_WAIT_FOR_SHORT_LINE_SECONDS = 0.1

_turns = threading.Semaphore(TRANSACTIONS_AT_ONCE)
_in_line: set[int] = set()  # the threads of new jobs whose first look is not over
_line_moved = threading.Condition()


def wait_for_short_line() -> None:
    """Before taking on a run. Results in hand would wait behind it, and be lost in a crash."""
    with _line_moved:
        _line_moved.wait_for(lambda: len(_in_line) < SHORT_LINE, MAX_WAIT_FOR_SHORT_LINE_SECONDS)


@contextmanager
def in_line(*, is_new_job: bool) -> Iterator[None]:
    if is_new_job:
        _in_line.add(threading.get_ident())
    try:
        yield
    finally:
        with _line_moved:
            _in_line.discard(threading.get_ident())
            _line_moved.notify()


@contextmanager
def database_turn() -> Iterator[None]:
    has_turn = _turns.acquire(timeout=MAX_WAIT_FOR_TURN_SECONDS)
    try:
        yield
    finally:
        release_database()
        if has_turn:
            _turns.release()


@dataclass
class _Door:
    lock: threading.Lock = field(default_factory=threading.Lock)
    threads: int = 0  # inside, or waiting


_doors: dict[UUID, _Door] = {}
_doors_lock = threading.Lock()


def is_crowded(run_id: UUID) -> bool:
    """Whether a thread waits to change the run already, and so will find whatever is due."""
    door = _doors.get(run_id)
    return door is not None and door.threads > 1


@contextmanager
def one_at_a_time(run_id: UUID) -> Iterator[None]:
    """Before a turn, or a wide run's threads would take every turn and wait for its lock."""
    with _doors_lock:
        door = _doors.setdefault(run_id, _Door())
        door.threads += 1
    try:
        with door.lock:
            yield
    finally:
        with _doors_lock:
            door.threads -= 1
            if not door.threads:
                del _doors[run_id]


def release_database() -> None:
    """Back to the pool, which also replaces a connection that has broken."""
    if not connection.in_atomic_block:
        connection.close()
