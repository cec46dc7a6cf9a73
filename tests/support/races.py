"""Making calls at once, with their locks or without."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import IntegrityError, connection

from approvals.engine import loading, locks
from approvals.engine.store import Store
from approvals.selectors.runs import snapshots

READ_SHORT = f"{snapshots.SHORT_SNAPSHOTS} {snapshots.OF_SHORT_RUNS}"
both_ways = pytest.mark.parametrize("locked", [True, False], ids=["locked", "control"])


def race(calls, *, locked):
    """Without locks, each has read before any of them writes."""
    everyone_has_read, waited = threading.Barrier(len(calls)), threading.local()

    def save(*arguments, real=Store.save):
        if not getattr(waited, "already", False):
            waited.already = True
            # With the lock the others never arrive, so the first gives up on them.
            with suppress(threading.BrokenBarrierError):
                everyone_has_read.wait(timeout=0.5 if locked else 30)
        real(*arguments)

    def in_thread(call):
        try:
            return call()
        except IntegrityError as error:
            return error
        finally:
            connection.close()

    with pytest.MonkeyPatch.context() as patch, ThreadPoolExecutor(len(calls)) as pool:
        patch.setattr(Store, "save", save)
        if not locked:
            patch.setattr(loading, "_statement", lambda *_: snapshots.READ)
            patch.setattr(locks, "take", lambda *names: None)
            patch.setattr(loading, "_statement_for_short_runs", lambda _: READ_SHORT)
            patch.setattr(locks, "try_take", lambda *names: True)
        return list(pool.map(in_thread, calls))


def looks(site, runs):
    return [lambda run=run: site.look(run.id) for run in runs]
