"""Pages offer the remedies that the API takes, and an undo never races a completion."""

import pytest
from django.db import transaction

from approvals import models
from approvals.saga.remedies.allowed import Remedy
from approvals.selectors.runs.states import read_run
from approvals.views.presenting.offers import run_offers, step_offers
from tests.pages.stories import busy_day
from tests.pages.visitors import Visitor
from tests.support.catalogs import ALLOW_ALL, BLIND, ship

STEP_REQUESTS = {
    Remedy.RESOLVE: ("resolve", {"outcome": "succeeded"}),
    Remedy.COMPLETE: ("complete", {}),
    Remedy.UNDO: ("undo", {}),
    Remedy.RETRY: ("retry", {}),
    Remedy.WITHDRAW: ("cancel", {}),
    Remedy.CLEAR: ("clear", {}),
}


def changes_something(door, verb, key=None, **body):
    with transaction.atomic():
        events = models.Event.objects.exclude(kind="run.note_added")
        before = events.count()
        door.do(verb, key, note="Seen to.", expect="any", **body)
        changed = events.count() > before
        transaction.set_rollback(True)
    return changed


def test_a_button_is_there_exactly_when_the_request_would_do_something(site, shop):
    day = busy_day(site, shop)
    mia, seen = models.User.objects.get(username="mia").as_actor(), set()
    for name, handle in vars(day).items():
        run, door = read_run(handle.id, mia)[0], site.manager.on(handle)
        offered = run_offers(mia, run)
        for verb in ("resume", "mark-done"):
            more = {"budget": {"steps": 9}} if (name, verb) == ("budget", "resume") else {}
            assert changes_something(door, verb, **more) == (verb in offered), (name, verb)
        assert "compensate" not in offered or changes_something(door, "compensate")
        for step in run.steps.values():
            offered = step_offers(mia, run, step)
            seen |= offered.keys()
            for remedy, (verb, body) in STEP_REQUESTS.items():
                taken = changes_something(door, verb, step.key, **body)
                assert taken == (remedy in offered), (name, step.key, remedy)
    assert seen >= STEP_REQUESTS.keys()


@pytest.fixture
def partial(site):
    """Half a shipment, which can be undone, or completed with a payout."""
    rest = {"order_id": "${args.order_id}", "amount": 5, "currency": "USD"}
    site.apply(
        rules=[ALLOW_ALL],
        pay_out=BLIND,
        ship={
            "outcome": {"partial": 'result.status == "shipped"'},
            "complete": {"action": "pay_out", "args": rest},
        },
    )
    run = site.support.on(site.agent.start(ship()))
    site.work()
    return run


def offered(run, key):
    return Visitor("sam").get(f"{run.path}/steps/{key}").html


def test_a_failed_completion_is_not_retried_once_an_undo_has_begun(site, shop, partial):
    shop.faults.decline("POST /payouts")
    partial.do("complete", "ship")
    site.work()
    assert "ship/retry" in offered(partial, "complete:ship")
    partial.do("undo", "ship")

    assert "ship/retry" not in offered(partial, "complete:ship")
    partial.do("complete", "ship", expect=409)
    assert "being undone" in partial.do("retry", "complete:ship", expect=409)["detail"]
    site.work()
    assert (len(shop.effects("payouts")), len(shop.effects("cancellations"))) == (0, 1)


def test_a_failed_undo_is_not_retried_once_a_completion_has_begun(site, shop, partial):
    shop.faults.answer("POST /shipments/{id}/cancel", 400)
    partial.do("undo", "ship")
    site.work()
    partial.do("complete", "ship")

    assert "ship/retry" not in offered(partial, "undo:ship")
    partial.do("undo", "ship", expect=409)
    assert "being completed" in partial.do("retry", "undo:ship", expect=409)["detail"]
    site.work()
    assert (len(shop.effects("payouts")), len(shop.effects("cancellations"))) == (1, 0)


def test_a_completion_in_doubt_is_resolved_before_an_undo(site, shop, partial):
    shop.faults.drop("POST /payouts", committed=True)
    partial.do("complete", "ship")
    site.work()
    assert "Resolve its completion" in partial.do("undo", "ship", expect=409)["detail"]


def test_a_completion_that_turns_up_after_the_undo_is_listed(site, shop, partial):
    site.apply(rules=[ALLOW_ALL])
    shop.faults.drop("POST /payouts", committed=True)
    shop.faults.answer("GET /payouts", 503, times=None)
    partial.do("complete", "ship")
    site.wait("5m")
    partial.do("resolve", "complete:ship", outcome="failed", note="Not in the dashboard.")
    partial.do("undo", "ship")
    site.work()
    shop.faults.clear()
    site.wait("1h")

    assert len(shop.effects("payouts")) == 1
    assert partial.steps["ship"] == "compensated"
    assert partial.remaining["complete:ship"] in ("irreversible", "unknown")
