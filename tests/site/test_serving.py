import os
import re
import signal
import stat

import httpx
import psycopg
import pytest

from oversight.embedded import Postgres, Redis
from oversight.processes.supervisor import Backoff
from tests.site.helpers import health, is_alive, running_servers
from tests.support.processes import wait_for


def children(serve):
    """The latest process id of each child, by name."""
    return {name: int(pid) for name, pid in re.findall(r"Started (.+) \(pid (\d+)\)", serve.log)}


def everything(serve, data_dir):
    return [*children(serve).values(), Postgres(data_dir).pid(), Redis(data_dir).pid()]


def test_serve_replaces_whatever_dies_and_ctrl_c_leaves_nothing(standalone, data_dir):
    serve = standalone.serve()
    assert f"ready at {serve.url}\n" in serve.stdout
    assert stat.S_IMODE((data_dir / "secret-key").stat().st_mode) == 0o600
    assert list(children(serve)) == ["web", "worker 1"]
    serve.wait_for_log("Working with 128 threads")

    first = everything(serve, data_dir)
    assert standalone.run("migrate").returncode == 0
    assert everything(serve, data_dir) == first
    assert all(map(is_alive, first))

    for pid in first:
        os.kill(pid, signal.SIGKILL)
    wait_for(lambda: serve.log.count("Working with") == 2 and health(serve) == 200)
    second = everything(serve, data_dir)
    assert not set(first) & set(second)

    serve.send_signal(signal.SIGINT)
    assert serve.wait() == 0
    assert not any(map(is_alive, second))
    assert "Killing" not in serve.log


def test_a_start_straight_after_kill_9_gets_the_port_and_the_data(standalone, data_dir):
    killed = standalone.serve()
    with psycopg.connect(Postgres(data_dir).url) as database:
        database.execute("CREATE TABLE kept AS SELECT 42")
    key = (data_dir / "secret-key").read_text()
    killed.kill()

    again = standalone.serve("--workers", 0, port=killed.port)
    assert health(again) == 200
    with psycopg.connect(Postgres(data_dir).url) as database:
        assert database.execute("SELECT * FROM kept").fetchone() == (42,)
    assert (data_dir / "secret-key").read_text() == key
    wait_for(lambda: not any(map(is_alive, children(killed).values())), "the orphans to stop")

    again.kill()
    wait_for(lambda: not running_servers(data_dir), "the last orphan to stop the servers")


def test_commands_started_together_on_a_new_folder_migrate_and_share_it(
    standalone, data_dir, redis_server
):
    only_redis = {"REDIS_URL": redis_server.url}
    first, second = [standalone.start("web", "--port", 0, env=only_redis) for _ in range(2)]
    for web in (first, second):
        web.url = web.wait_for_log(r"Listening on (\S+)\n")[1]
    with psycopg.connect(Postgres(data_dir).url) as database:
        assert database.execute("SELECT count(*) FROM django_session").fetchone() == (0,)
    assert running_servers(data_dir) == ["postgres"]

    assert first.stop() == 0
    assert health(second) == 200
    Postgres(data_dir).stop()
    assert health(second) == 503
    Postgres(data_dir).start()
    assert health(second) == 200

    second.send_signal(signal.SIGHUP)
    assert second.wait() == 0
    assert running_servers(data_dir) == []


def test_a_stop_during_the_first_start_leaves_nothing_broken(standalone, data_dir):
    serve = standalone.start("serve", "--port", 0)
    serve.wait_for_log("Creating a database")
    assert serve.stop() in (128 + signal.SIGTERM, 0)
    assert "Traceback" not in serve.log
    assert running_servers(data_dir) == []
    server = Postgres(data_dir, durable=False)
    with server.in_use(), psycopg.connect(server.url) as database:
        assert database.execute("SELECT 1").fetchone() == (1,)


def test_web_serves_static_files_quietly_and_knows_its_host_names(processes):
    web = processes.web(env={"OVERSIGHT_BASE_URL": "https://oversight.test"})
    with httpx.Client(base_url=web.url, trust_env=False) as client:
        path = "/static/django_htmx/django-htmx.js"
        file = client.get(path)
        assert (file.status_code, "htmx" in file.text) == (200, True)
        assert file.headers["content-type"].startswith("text/javascript")
        assert client.get(path, headers={"if-none-match": file.headers["etag"]}).status_code == 304
        assert client.get(path, headers={"range": "bytes=0-4"}).content == file.content[:5]
        assert client.head(path).headers["content-length"] == str(len(file.content))
        assert client.get(path, headers={"host": "oversight.test"}).status_code == 200
        stranger = client.get(path, headers={"host": "other.test"})
        assert (stranger.status_code, "OVERSIGHT_BASE_URL" in stranger.text) == (400, True)
    assert web.stop() == 0
    assert web.log.splitlines()[1:] == []


@pytest.mark.parametrize("stop_signal", [signal.SIGINT, signal.SIGTERM])
def test_a_worker_stops_cleanly_on_a_signal(processes, stop_signal):
    worker = processes.worker()
    worker.send_signal(stop_signal)
    assert worker.wait() == 0
    assert "Traceback" not in worker.log


def test_restarts_slow_down_to_a_limit_and_a_long_life_starts_them_over():
    backoff, pauses = Backoff(), []
    for lifetime in [1000, 1, 1, 1, 1, 1, 1, 1, 1000]:
        backoff.note_death(backoff.restart_at + lifetime)
        pauses.append(backoff.pause_seconds)
    assert pauses == [0.5, 1, 2, 4, 8, 16, 30, 30, 0.5]
