"""A real PostgreSQL and a real Redis for each pytest process, started on first need."""

import subprocess
import sys
import tempfile
from pathlib import Path

import pgtrigger
import psycopg
import pytest
import redis
from django.db import connection

from oversight import paths
from oversight.embedded import Postgres, Redis

# A database to copy, since migrating another takes seconds.
MIGRATED = "migrated"


class ScratchRedis(Redis):
    """A server with `url`, `start()`, `stop()` and `flush()`."""

    def client(self):
        return redis.Redis.from_url(self.url)

    def flush(self):
        with self.client() as client:
            client.flushall()


@pytest.fixture(scope="session")
def scratch_dir():
    """This process's folder. No server that was started below it outlives the tests."""
    folder = paths.data_dir()
    folder.mkdir(mode=0o700)
    with subprocess.Popen(
        [sys.executable, "-m", "tests.support.janitor", folder],
        stdin=subprocess.PIPE,
        cwd=paths.CHECKOUT,
        start_new_session=True,
    ):
        yield folder


@pytest.fixture
def data_dir(scratch_dir):
    """An empty data folder, for a test that needs embedded servers of its own."""
    return Path(tempfile.mkdtemp(dir=scratch_dir))


@pytest.fixture(scope="session")
def postgres_server(scratch_dir):
    server = Postgres(scratch_dir, durable=False)
    with server.in_use():
        yield server
        connection.close_pool()


@pytest.fixture(scope="session")
def redis_server(scratch_dir):
    """The server at `settings.REDIS_URL`. It is emptied before each test that has a database."""
    server = ScratchRedis(scratch_dir)
    with server.in_use():
        yield server


@pytest.fixture
def own_redis(data_dir, settings):
    """A Redis to stop, start and flush. This test's settings and processes point at it."""
    server = ScratchRedis(data_dir)
    with server.in_use():
        settings.REDIS_URL = server.url
        yield server


@pytest.fixture(scope="session")
def django_db_modify_db_settings(postgres_server, redis_server):
    """pytest-django asks for this just before it creates the test database."""


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker, postgres_server):
    """Also makes `MIGRATED`, before any test can use the database that it is copied from."""
    with django_db_blocker.unblock():
        connection.close()
        connection.close_pool()
    with psycopg.connect(postgres_server.url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {MIGRATED} TEMPLATE {connection.settings_dict['NAME']}")


@pytest.fixture(scope="session")
def django_db_keepdb():
    """The whole server is thrown away, so dropping the database would only cost time."""
    return True


@pytest.fixture(scope="session", autouse=True)
def _flush_may_truncate_events():
    operations = type(connection.ops)
    flush = pgtrigger.ignore("approvals.Event:never_truncated")(operations.execute_sql_flush)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(operations, "execute_sql_flush", flush)
        yield


@pytest.fixture(autouse=True)
def _empty_redis(request):
    uses_servers = {"db", "transactional_db", "redis_server"} & set(request.fixturenames)
    if uses_servers or request.node.get_closest_marker("django_db"):
        request.getfixturevalue("redis_server").flush()
