"""What a saga asks of the database. A figure that grows needs a reason."""

from importlib import import_module
from uuid import UUID

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from approvals.models.sql import query
from approvals.selectors.gate import sent
from approvals.selectors.gate.other_runs import DUPLICATES
from approvals.selectors.runs import snapshots
from approvals.services.work import Look, work_together
from approvals.workers.calls import perform
from tests.support.catalogs import charge, ship
from tests.support.work import work_hand_in, work_lease


@pytest.fixture(autouse=True)
def _nothing_goes_stale(monkeypatch):
    """On a slow machine, what is remembered for a while would be asked again."""
    for lifetime in (
        "approvals.services.runs.allowances.RECOUNT_SECONDS",
        "approvals.engine.world.SIGN_OF_LIFE_SECONDS",
        "approvals.selectors.runs.snapshots.REMEMBERED_FOR_SECONDS",
    ):
        monkeypatch.setattr(lifetime, 3600)
    monkeypatch.setattr("approvals.services.runs.allowances._spare", {})


def cost_of(call):
    """Its result, and how many statements and commits it took."""
    with CaptureQueriesContext(connection) as captured:
        result = call()
    sql = [query["sql"] for query in captured]
    return result, (len(sql) - sql.count("BEGIN") - sql.count("COMMIT"), sql.count("COMMIT"))


def next_step(assignment):
    return work_hand_in(assignment, perform(assignment), wants_more=True)


def test_each_stage_of_a_gated_saga_is_one_commit_and_a_few_statements(committing_site):
    site = committing_site
    site.approve(site.agent.start(charge("warm")), "charge")
    run, start = cost_of(lambda: site.agent.start(ship("1", key="a"), ship("2", key="b"), charge()))
    first, lease = cost_of(lambda: work_lease(run.id))
    second, step = cost_of(lambda: next_step(first))
    next_step(second)
    decision = {"decision": "approve", "revision": 1}
    _, approval = cost_of(lambda: site.operator.on(run).do("decision", "charge", **decision))
    assert start[0] <= 6
    assert (start[1], lease, step, approval) == (1, (4, 1), (5, 1), (4, 1))


def test_a_convoy_takes_as_few_statements_for_many_runs_as_for_one(committing_site):
    site = committing_site
    site.approve(site.agent.start(charge("warm")), "charge")
    plans = [(ship(f"a{n}", key="a"), ship(f"b{n}", key="b")) for n in range(8)]
    looks = [Look(UUID(site.agent.start(*plan).id)) for plan in plans]
    calls, lease = cost_of(lambda: work_together(looks))
    results = [Look(run_id, done=(one.work, perform(one))) for run_id, one in calls.items()]
    calls, step = cost_of(lambda: work_together(results))
    assert ([one.work.step for one in calls.values()], lease, step) == (["b"] * 8, (4, 1), (4, 1))


def test_a_young_database_does_not_learn_to_read_all_steps_for_duplicates(site):
    site.agent.start(ship())
    query("RESET enable_seqscan")
    values = {"intents": ["any"], "ids": [], "run": None, "since": None, "cleared": None}
    plan = query(f"EXPLAIN {DUPLICATES}", values | {"only_rejected": False})
    assert "Seq Scan on approvals_step" not in str(plan)


def test_a_young_database_does_not_learn_to_read_all_steps_of_an_agent_for_its_totals(site):
    site.agent.start(ship())
    query("CREATE TEMPORARY TABLE approvals_step (LIKE public.approvals_step INCLUDING ALL)")
    query("INSERT INTO approvals_step SELECT * FROM public.approvals_step")
    query("UPDATE approvals_step SET sent_at = now()")
    whose = {"agent": "shopper", "team": "", "action": "ship", "currency": ""}
    values = whose | {"run": None, "cleared": None} | sent._window(timezone.now())
    for statement in (sent.RECENT_ELSEWHERE, sent.BY_CURRENCY):
        assert "agent_id_sent_at_idx" in str(query(f"EXPLAIN {statement}", values))


def test_migrating_takes_statistics_only_of_a_table_that_has_rows(site):
    analyse = import_module("approvals.migrations.0015_teams").ANALYZE.format("young")
    rows_known = "SELECT reltuples FROM pg_class WHERE oid = 'approvals_young'::regclass"
    query("CREATE TEMPORARY TABLE approvals_young (team text)")
    query(analyse)
    assert query(rows_known) == [(-1,)]
    query("INSERT INTO approvals_young VALUES ('')")
    query(analyse)
    assert query(rows_known) == [(1,)]


@pytest.mark.parametrize("length", [20, 90])
@pytest.mark.slow
def test_a_step_of_a_long_run_loads_and_touches_only_its_neighbours(
    committing_site, monkeypatch, length
):
    run = committing_site.agent.start(*(ship(str(n), key=f"s{n}") for n in range(length)))
    assignment, loaded = next_step(work_lease(run.id)), []

    def fetch(*arguments, real=snapshots._fetch):
        loaded.append(real(*arguments))
        return loaded[-1]

    monkeypatch.setattr(snapshots, "_fetch", fetch)
    assignment = next_step(assignment)
    assert [len(one.steps) for one in loaded] == [2]
    assert len(assignment.run.steps.touched) <= 3

    committing_site.look(run.id)
    while assignment := next_step(assignment):
        pass
    assert run.status == "completed"
