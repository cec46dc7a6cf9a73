import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

EVERY_SECONDS = 5.0


@contextmanager
def progress(describe: Callable[[], str]) -> Iterator[None]:
    """Says on standard error how long work is getting on. Short work says nothing."""
    done = threading.Event()

    def report() -> None:
        while not done.wait(EVERY_SECONDS):
            print(f"{describe()} …", file=sys.stderr, flush=True)

    threading.Thread(target=report, daemon=True).start()
    try:
        yield
    finally:
        done.set()


class Count:
    """A number that the work sets and the progress reads."""

    done = 0

    def set(self, done: int) -> None:
        self.done = done
