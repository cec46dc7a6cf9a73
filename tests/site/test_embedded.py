import os
import shutil
import signal
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg
import pytest
import redis

from oversight.embedded import Postgres, Redis, programs
from oversight.errors import SetupError
from tests.site.helpers import is_alive, script
from tests.support.processes import wait_for


def query(server, sql):
    with psycopg.connect(server.url, autocommit=True) as database:
        cursor = database.execute(sql)
        return cursor.fetchone()[0] if cursor.description else None


def test_data_survives_a_restart_in_a_long_and_odd_folder(data_dir):
    server = Postgres(data_dir / ("My Données, 100% 'mine' " * 5))
    with server.in_use():
        query(server, "CREATE TABLE kept AS SELECT 'MÜLLER' AS name")
        assert query(server, "SHOW fsync") == "on"
        assert query(server, "SHOW listen_addresses") == ""
        for folder in (server.socket_dir, server.socket_dir.parent, server.data_dir, data_dir):
            assert stat.S_IMODE(folder.stat().st_mode) == 0o700
        pid = server.pid()
    assert not is_alive(pid)
    assert not server.socket_dir.parent.exists()
    with server.in_use():
        assert query(server, "SELECT count(*) FROM kept WHERE name ILIKE 'müller'") == 1


def test_a_killed_postgres_recovers_its_data_though_its_pid_was_reused(data_dir):
    server = Postgres(data_dir, durable=False)
    with server.in_use():
        query(server, "CREATE TABLE kept AS SELECT 42 AS answer")
        os.kill(server.pid(), signal.SIGKILL)
        wait_for(lambda: not server.is_running())
    if Path("/proc/self").exists():
        with subprocess.Popen(["cat"], stdin=subprocess.PIPE, **programs.account()) as bystander:
            _, *rest = server.pid_file.read_text().splitlines()
            server.pid_file.write_text("\n".join([str(bystander.pid), *rest]))
            server.start()
            assert bystander.poll() is None
    with server.in_use():
        assert query(server, "SELECT answer FROM kept") == 42


def test_the_last_user_to_leave_stops_the_server(data_dir):
    starter, joiner = Redis(data_dir).in_use(), Redis(data_dir).in_use()
    server = Redis(data_dir)
    starter.__enter__()
    pid = server.pid()
    with joiner:
        starter.__exit__(None, None, None)
        assert server.pid() == pid
        assert redis.Redis.from_url(server.url).ping()
    assert not server.is_running()


def test_users_that_come_and_go_side_by_side_never_lose_the_server(data_dir):
    def visit(number):
        server = Redis(data_dir)
        with server.in_use(), redis.Redis.from_url(server.url) as client:
            before = client.info("server")["run_id"]
            client.blpop("nothing", timeout=0.01 + 0.15 * (number % 3))
            return client.info("server")["run_id"] == before

    with ThreadPoolExecutor(6) as threads:
        assert all(list(threads.map(visit, range(18))))
    assert not Redis(data_dir).is_running()


def test_a_server_that_nobody_stopped_is_adopted(data_dir):
    orphan = Redis(data_dir)
    orphan.start()
    pid = orphan.pid()
    with Redis(data_dir).in_use():
        assert orphan.pid() == pid
    assert not orphan.is_running()


def test_deleting_the_data_folder_leaves_no_server_behind(data_dir):
    server = Redis(data_dir)
    with server.in_use():
        pid = server.pid()
        shutil.rmtree(data_dir)
    assert not is_alive(pid)


def test_a_server_that_fails_to_start_shows_why(data_dir, monkeypatch):
    broken = script(data_dir / "broken", "echo out of cheese >&2")
    monkeypatch.setattr(programs, "redis_server", lambda: broken)
    with pytest.raises(SetupError, match=r"(?s)did not start.*REDIS_URL.*out of cheese"):
        Redis(data_dir).start()


def test_a_data_folder_that_cannot_be_made_names_the_setting(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SetupError, match="Set OVERSIGHT_DATA_DIR"):
        Redis(tmp_path / "file" / "data").start()


def test_a_damaged_database_is_never_replaced(data_dir):
    server = Postgres(data_dir)
    (server.cluster / "base").mkdir(parents=True)
    with pytest.raises(SetupError, match="Restore it from a backup"):
        server.start()
    assert (server.cluster / "base").exists()


@pytest.fixture
def offline(monkeypatch, tmp_path):
    """An empty cache, and a channel that has nothing in it."""
    (tmp_path / "channel").mkdir()
    monkeypatch.setenv("OVERSIGHT_CONDA_CHANNEL", (tmp_path / "channel").as_uri())
    monkeypatch.setenv("OVERSIGHT_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))


def test_an_installed_server_is_preferred_unless_it_is_too_old(offline, tmp_path):
    script(tmp_path / "bin/valkey-server", "echo Server v=6.0.16")
    usable = script(tmp_path / "bin/redis-server", "echo Redis server v=6.2.14")
    assert programs.redis_server() == usable


def test_a_failed_download_names_the_fix_and_is_not_taken_for_a_finished_one(offline):
    for _ in range(2):
        with pytest.raises(SetupError, match=r"(?s)Could not download valkey.*set REDIS_URL"):
            programs.redis_server()


def test_a_database_is_opened_only_by_the_major_version_that_made_it(offline, data_dir):
    server = Postgres(data_dir)
    server.cluster.mkdir()
    (server.cluster / "PG_VERSION").write_text("99\n")
    with pytest.raises(SetupError, match=r"needs this version\. Install PostgreSQL 99"):
        server.start()
