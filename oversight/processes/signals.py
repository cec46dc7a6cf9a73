"""Ctrl-C, SIGTERM and a closed terminal all mean the same: stop in good order."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
PARENT_SETTING = "OVERSIGHT_PARENT_PID"


@contextmanager
def on_stop_signal(handle: Callable[[int], object]) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    earlier = {number: signal.getsignal(number) for number in STOP_SIGNALS}
    if earlier[signal.SIGHUP] is signal.SIG_IGN:  # As under nohup.
        del earlier[signal.SIGHUP]
    for number in earlier:
        signal.signal(number, lambda number, _frame: handle(number))
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


def exit_by(number: int) -> NoReturn:
    """Unwinds the stack, so that whatever was started is stopped on the way."""
    raise SystemExit(128 + number)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Holds stop signals back until the block is over."""
    received: list[int] = []
    with on_stop_signal(received.append):
        yield
    if received:
        signal.raise_signal(received[0])


@contextmanager
def stop_requests() -> Iterator[threading.Event]:
    """An event that is set by a stop signal."""
    stop = threading.Event()
    # A handler may interrupt the main thread while that holds the event's lock.
    with on_stop_signal(lambda _number: threading.Thread(target=stop.set).start()):
        yield stop


def stop_with_parent() -> None:
    """In a supervised process: acts as if told to stop once the supervisor is gone."""
    parent = os.environ.pop(PARENT_SETTING, "")

    def watch() -> None:
        while str(os.getppid()) == parent:
            time.sleep(0.2)
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)

    if parent:
        threading.Thread(target=watch, name="parent-watch", daemon=True).start()
