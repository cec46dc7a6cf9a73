import threading
import time

import psycopg
import redis
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from approvals.engine.waking import queue_at
from oversight.database.backups import is_being_restored
from oversight.database.direct import connect_directly
from oversight.database.migrating import is_migrated
from oversight.database.silence import Watched

# Reading the migrations takes too long to do it for every probe.
_seen_migrated = threading.Event()


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        with connect_directly() as database:
            database.execute("SELECT 1")
    except psycopg.Error:
        return JsonResponse({"status": "database unreachable"}, status=503)
    return JsonResponse({"status": "ok"})


@require_safe
@never_cache
def readyz(request: HttpRequest) -> JsonResponse:
    """Redis and the workers do not count: without them, requests are still taken and kept."""
    try:
        if is_being_restored():
            status = "being restored"
        elif obstacle := _why_no_writes():
            status = obstacle
        elif _seen_migrated.is_set() or is_migrated():
            _seen_migrated.set()
            status = "ready"
        else:
            status = "not migrated"
    except (psycopg.Error, DatabaseError):
        status = "database unreachable"
    return JsonResponse({"status": status}, status=200 if status == "ready" else 503)


def _why_no_writes() -> str:
    """Asks through the pool, as requests do. New connections may work while those do not."""
    began = time.monotonic()
    with connection.cursor() as cursor:
        cursor.execute("SHOW transaction_read_only")
        is_read_only = cursor.fetchone() == ("on",)
    if is_read_only:
        connection.connection.close()  # Only a new session would see that this has changed.
        return "database read-only"
    return "database unreachable" if Watched.last_silence_at > began else ""


def redis_answers() -> bool:
    try:
        return bool(queue_at(settings.REDIS_URL).connection.ping())
    except (redis.RedisError, OSError):
        return False
