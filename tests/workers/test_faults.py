"""A run that keeps raising, or that a worker has no room for."""

import pytest
from django.utils import timezone

from approvals import connectors
from approvals.models import Run
from approvals.saga.calls.work import Capacity
from approvals.saga.flow import sequencing
from approvals.selectors.operations.due import due_runs
from approvals.workers.jobs import look_at_run
from tests.support.catalogs import ALLOW_ALL, charge, ship
from tests.support.work import work_lease


@pytest.fixture
def break_run(monkeypatch):
    """Makes the saga raise for one run, from when its first step has succeeded."""

    def install(run_id):
        def admit_next_steps(run, world, real=sequencing.admit_next_steps):
            if str(run.id) == run_id and run.with_status("succeeded"):
                raise ZeroDivisionError("secret detail")
            real(run, world)

        monkeypatch.setattr(sequencing, "admit_next_steps", admit_next_steps)

    return install


def test_it_keeps_its_result_is_set_aside_and_holds_up_no_other(site, shop, break_run, monkeypatch):
    site.apply(rules=[ALLOW_ALL])
    broken, healthy = site.agent.start(charge(), ship()), site.agent.start(charge("7"))
    with monkeypatch.context() as patch:
        patch.setattr(sequencing, "admit_next_steps", sequencing.admit_next_steps)
        break_run(broken.id)
        for run in (broken, healthy, broken, broken):
            look_at_run(run.id)
        site.wait("1h")
    assert (healthy.status, broken.escalations) == ("completed", [("stuck", None)])
    assert broken.steps == {"charge": "succeeded", "ship": "waiting"}
    assert "secret detail" not in str(broken.read())

    site.operator.on(broken).do("resume")
    site.work()
    assert (broken.status, len(shop.effects("charges", order_id="1042"))) == ("completed", 1)


def test_a_probe_that_keeps_raising_sets_its_run_aside(site, shop, monkeypatch):
    site.apply(rules=[ALLOW_ALL])
    shop.faults.pending("POST /charges")
    run = site.agent.start(charge())
    site.work()
    monkeypatch.setattr(connectors, "observe", lambda *_: 1 / 0)
    for _ in range(20):
        site.skip("5s")
        look_at_run(run.id)
    assert (run.escalations, run.steps) == ([("stuck", None)], {"charge": "accepted"})


def test_a_run_that_cannot_be_read_does_not_stay_first_in_the_sweep(site):
    run = site.agent.start(ship())
    Run.objects.filter(id=run.id).update(participants=7)
    assert len(due_runs(timezone.now(), 10)) == 1
    look_at_run(run.id)
    assert due_runs(timezone.now(), 10) == {}


def test_a_job_for_a_run_that_does_not_exist_is_harmless(site, caplog):
    for run_id in ("00000000-0000-0000-0000-000000000000", "nonsense"):
        look_at_run(run_id)
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


def test_a_run_that_was_turned_away_is_due_again_though_that_worker_is_gone(site, shop):
    run, crowded = site.agent.start(ship()), Capacity(full=frozenset({"shop"}))
    assert (work_lease(run.id, crowded), crowded.wanted) == (None, {"shop"})
    site.work()
    assert shop.effects("shipments") == []
    site.skip("8s")  # Its lease would be 15 s.
    site.work()
    assert run.status == "completed"
