"""File locks. The kernel frees one when its last holder dies, so none is ever stale."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def locked(file: Path, *, shared: bool = False) -> Iterator[int]:
    """Waits for the lock. A child that is given the yielded descriptor goes on holding it."""
    with file.open("a") as handle:
        fcntl.flock(handle, fcntl.LOCK_SH if shared else fcntl.LOCK_EX)
        yield handle.fileno()


def is_locked(file: Path) -> bool:
    """Whether anyone holds the lock exclusively."""
    return _is_refused(file, fcntl.LOCK_SH)


def is_shared(file: Path) -> bool:
    """Whether anyone holds the lock at all."""
    return _is_refused(file, fcntl.LOCK_EX)


def _is_refused(file: Path, mode: int) -> bool:
    try:
        with file.open() as handle:
            fcntl.flock(handle, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    except FileNotFoundError:
        pass
    return False
