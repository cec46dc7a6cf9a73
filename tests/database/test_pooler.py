"""Through a real PgBouncer."""

from contextlib import ExitStack

import psycopg
import pytest
from django.db import transaction

from approvals import models
from approvals.models.sql import query
from oversight.database import pooler
from oversight.database.migrating import MIGRATION_LOCK
from tests.support.catalogs import charge, payout, ship
from tests.support.commands import oversight
from tests.support.oversight import Live
from tests.support.processes import wait_for

LEFT_BEHIND = """
    SELECT name FROM pg_settings WHERE source = 'session' AND NOT starts_with(name, 'transaction_')
        AND name NOT IN ('application_name', 'client_encoding', 'TimeZone', 'DateStyle')
    UNION ALL SELECT name FROM pg_prepared_statements
    UNION ALL SELECT name FROM pg_cursors WHERE name != ''
    UNION ALL SELECT locktype FROM pg_locks WHERE locktype = 'advisory'
    UNION ALL SELECT setting FROM pg_settings WHERE setting LIKE 'oversight %'
"""


def left_behind(way):
    """In any of the pooler's sessions. It keeps four parameters apart for each client itself."""
    with ExitStack() as busy:
        clients = [busy.enter_context(psycopg.connect(way.url)) for _ in range(5)]
        return [row for client in clients for row in client.execute(LEFT_BEHIND)]


def test_web_and_workers_work_and_leave_nothing_in_the_sessions(way, shop, processes):
    way.set_defaults(default_transaction_isolation="serializable", DateStyle="German")
    way.add_pooler(default_pool_size=5)
    live = Live(shop, processes)
    live.web = processes.web(env=way.env)
    worker = processes.worker(env=way.env)
    with live.http:
        runs = [live.agent.start(charge(n), ship(n), payout(n)) for n in "123456"]
        for run in runs:
            live.approve(run, "charge", "payout")
        assert {run.read(wait=60)["status"] for run in runs} == {"completed"}
        assert live.http.get(f"{live.web.url}/readyz").status_code == 200
    assert [len(shop.effects(kind)) for kind in ("charges", "shipments", "payouts")] == [6] * 3
    assert oversight("audit", "verify").status == 0
    assert worker.stop() == 0
    assert "Traceback" not in worker.log + live.web.log
    assert left_behind(way) == []


def test_a_cursor_lives_in_the_server_only_within_a_transaction(way, committing_site):
    way.add_pooler()
    people = models.User.objects.order_by("username").values_list("username", flat=True)
    outside = people.iterator(1)
    assert (next(outside), left_behind(way), list(outside)) == ("mia", [], ["olga", "sam"])
    with transaction.atomic():
        inside = people.iterator(1)
        assert next(inside) == "mia"
        assert query("SELECT count(*) FROM pg_cursors WHERE name != ''") == [(1,)]
        inside.close()


def test_migrations_take_turns_and_let_go_of_their_lock(way, processes):
    way.move_to_own_server()
    way.add_pooler(default_pool_size=5)
    waiting = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
    way.admin.execute("SELECT pg_advisory_lock(%s, %s)", MIGRATION_LOCK)
    both = [processes.start("migrate", env=way.env) for _ in range(2)]
    wait_for(lambda: way.admin.execute(waiting).fetchone() == (2,), "both to wait for the lock")
    way.admin.execute("SELECT pg_advisory_unlock_all()")
    assert [process.wait() for process in both] == [0, 0]
    assert sorted("No migrations to apply" in process.stdout for process in both) == [False, True]
    assert left_behind(way) == []


def test_without_the_setting_a_message_names_the_cause(way, processes):
    way.add_pooler()
    unset = {"DATABASE_URL": way.url}
    for command in [processes.start(name, env=unset) for name in ("worker", "migrate", "doctor")]:
        assert command.wait() == 1
        assert "pooler in transaction mode" in command.log
        assert "OVERSIGHT_DATABASE_POOLER=on" in command.log
    assert left_behind(way) == []


@pytest.mark.parametrize(
    ("options", "is_shared"),
    [({"server_round_robin": 0}, True), ({}, True), ({"pool_mode": "session"}, False)],
)
def test_only_a_pooler_that_shares_sessions_needs_the_setting(way, options, is_shared):
    assert not pooler.shares_sessions()
    way.add_pooler(**options)
    assert pooler.shares_sessions() == is_shared


def test_backup_and_restore_ask_for_a_session_of_their_own(way, committing_site, tmp_path):
    direct, file = way.url, tmp_path / "backup"
    way.add_pooler()
    file.with_name("other").touch()
    for refused in (oversight("backup", file), oversight("restore", file.with_name("other"))):
        assert (refused.status, "name PostgreSQL itself" in refused.output) == (1, True)
    assert (file.exists(), left_behind(way)) == (False, [])
    assert "Everything is paused" in oversight("restore", "--already-loaded").output
    way.go(DATABASE_URL=direct)
    assert oversight("backup", file).status == 0
