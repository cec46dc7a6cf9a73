"""Accepted is not done, and done can come undone."""

from datetime import timedelta

import pytest
from django.utils import timezone

from approvals.workers.calls import perform
from tests.support.catalogs import BLIND, charge, ship
from tests.support.work import work_hand_in, work_lease

CALLBACKS = "/api/v1/callbacks/shop"
ONLY_CALLBACKS = {"verify": None, "lookup": None}


def deliver(site, callback, expect=200):
    response = site.request("POST", CALLBACKS, callback.body, callback.headers)
    assert response.status_code == expect, response.content


@pytest.fixture
def pending_charge(site, shop, routine):
    def start(*later_steps, **changes):
        routine(charge_card=changes)
        shop.faults.pending("POST /charges")
        run = site.agent.start(charge(), *later_steps)
        site.work()
        return run

    return start


def test_an_accepted_step_is_polled_until_it_is_verified(site, shop, pending_charge):
    run = pending_charge(ship())
    site.wait("5m")
    step = run.step("charge")
    assert run.steps == {"charge": "accepted", "ship": "waiting"}
    assert (step["accepted"], step["requires_follow_up"]) == (True, True)
    assert step["business_status"] == "pending"
    assert len(shop.requests("GET /charges/{id}")) < 50

    shop.settle("ch_1")
    site.wait("2m")
    assert (run.status, run.step("charge")["requires_follow_up"]) == ("completed", False)


def test_accepted_and_then_failed_is_never_shown_as_verified(site, shop, routine):
    shop.faults.pending("POST /shipments")
    run = site.agent.start(charge(), ship())
    site.wait("1s")
    shop.decline("sh_1")
    site.wait("5s")
    assert run.steps == {"charge": "compensated", "ship": "failed", "undo:charge": "succeeded"}
    events = site.manager.get(f"{run.path}/events", kind="step.settled")["items"]
    assert [one["payload"]["status"] for one in events if one["step"] == "ship"] == ["failed"]
    assert [len(shop.effects(kind)) for kind in ("charges", "shipments", "refunds")] == [1, 0, 1]


def test_past_its_time_it_is_unknown_and_can_still_settle(site, shop, pending_charge):
    run = pending_charge()
    site.wait("11m")
    assert (run.steps, run.status) == ({"charge": "unknown"}, "escalated")
    shop.settle("ch_1")
    site.wait("1h")
    assert run.status == "completed"


def test_after_an_outage_the_provider_is_asked_before_giving_up(site, shop, pending_charge):
    run = pending_charge()
    shop.settle("ch_1")
    site.skip("1h")
    site.work()
    assert (run.status, run.read()["escalations"]) == ("completed", [])


def test_what_nothing_could_verify_is_unknown_at_once(pending_charge):
    assert pending_charge(**BLIND).steps == {"charge": "unknown"}


def test_lookup_stands_in_for_verify(site, shop, pending_charge):
    run = pending_charge(verify=None)
    shop.settle("ch_1")
    site.wait("5s")
    assert run.status == "completed"


def test_a_callback_settles_a_step_that_cannot_be_polled(site, shop, pending_charge):
    run = pending_charge(**ONLY_CALLBACKS)
    old_news = shop.callback("ch_1")
    shop.settle("ch_1")
    news = shop.callback("ch_1")
    for callback in (news, news, old_news):
        deliver(site, callback)
    assert (run.status, run.step("charge")["business_status"]) == ("completed", "settled")


def test_no_callback_in_time_is_unknown(site, pending_charge):
    run = pending_charge(**ONLY_CALLBACKS)
    site.wait("11m")
    assert run.steps == {"charge": "unknown"}


def test_a_callback_that_beats_the_reply_is_kept(site, shop, routine):
    routine(charge_card=ONLY_CALLBACKS)
    shop.faults.pending("POST /charges")
    run = site.agent.start(charge())
    assignment = work_lease(run.id)
    reply = perform(assignment)
    shop.settle("ch_1")
    deliver(site, shop.callback("ch_1"))
    work_hand_in(assignment, reply, wants_more=True)
    site.wait("2s")
    assert run.status == "completed"


def test_where_there_is_a_verify_a_callback_only_triggers_it(site, shop, pending_charge):
    run = pending_charge(verify={"every": "1h", "within": "1d"})
    shop.decline("ch_1")
    outdated = shop.callback("ch_1")
    shop.settle("ch_1")
    deliver(site, outdated)
    assert run.steps == {"charge": "accepted"}
    site.work()
    assert run.status == "completed"


def test_a_callback_during_a_poll_gets_a_poll_of_its_own(site, shop, pending_charge):
    run = pending_charge(verify={"every": "1h", "within": "1d"})
    site.skip("1h")
    poll = work_lease(run.id)
    still_pending = perform(poll)
    shop.settle("ch_1")
    deliver(site, shop.callback("ch_1"))
    work_hand_in(poll, still_pending, wants_more=False)
    site.work()
    assert run.status == "completed"


def test_a_forged_or_stale_callback_changes_nothing(site, shop, pending_charge):
    run = pending_charge(**ONLY_CALLBACKS)
    shop.settle("ch_1")
    deliver(site, shop.callback("ch_1", at=timezone.now() - timedelta(hours=1)), expect=403)
    shop.callback_secret = "whsec_" + "A" * 32
    deliver(site, shop.callback("ch_1"), expect=403)
    assert site.request("POST", CALLBACKS, b'{"id": "ch_1"}', {}).status_code == 403
    site.wait("1m")
    assert run.steps == {"charge": "accepted"}


@pytest.mark.parametrize("match", [{"charge_id": "result.id"}, None])
def test_a_wake_callback_is_trusted_for_nothing(site, shop, routine, match):
    routine(
        connections={"shop": {"callback_token": "a-long-secret-for-the-url-0123456789"}},
        charge_card={
            "callback": {"mode": "wake", "match": match},
            "verify": {"every": "1h", "within": "1d"},
        },
    )
    shop.faults.pending("POST /charges")
    run = site.agent.start(charge())
    site.work()

    def wake(token="a-long-secret-for-the-url-0123456789"):
        lie = b'{"id": "ch_1", "status": "declined"}'
        status = site.request("POST", f"{CALLBACKS}?token={token}", lie, {}).status_code
        site.work()
        return status, run.step("charge")["status"]

    assert wake() == (200, "accepted")
    shop.settle("ch_1")
    assert wake("wrong") == (403, "accepted")
    assert wake() == (200, "succeeded")


@pytest.mark.parametrize("refund_changes", [{}, ONLY_CALLBACKS])
def test_a_refund_that_fails_days_later_reopens_the_run(site, shop, routine, refund_changes):
    routine(refund_card=refund_changes)
    run = site.agent.start(charge())
    site.work()
    site.support.on(run).do("compensate")
    site.wait("3d")
    assert run.status == "compensated"

    shop.reverse("re_1")
    deliver(site, shop.callback("re_1"))
    site.wait("1h")
    assert run.steps == {"charge": "succeeded", "undo:charge": "unknown"}
    assert (run.status, run.escalations) == ("escalated", [("reversed", "undo:charge")])
    assert run.read()["ended_at"] is None

    support = site.support.on(run)
    support.do("resolve", "undo:charge", outcome="failed", note="The bank returned it.")
    assert run.escalations == [("undo_failed", "undo:charge")]
    support.do("retry", "undo:charge")
    site.work()
    assert (run.status, run.remaining) == ("compensated", {})
    assert run.step("undo:charge")["identifiers"] == {"refund_id": "re_2"}
    assert len(shop.effects("refunds")) == 1


def test_only_a_person_settles_a_reversal_and_their_word_then_stands(site, shop, routine):
    run = site.agent.start(charge())
    site.work()
    support = site.support.on(run)
    shop.reverse("ch_1")
    support.do("check", "charge")
    site.work()
    shop.settle("ch_1")
    support.do("check", "charge")
    site.work()
    assert run.escalations == [("reversed", "charge")]

    shop.reverse("ch_1")
    support.do("resolve", "charge", outcome="succeeded", note="The money is on our account.")
    support.do("check", "charge")
    site.work()
    assert (run.status, run.steps) == ("completed", {"charge": "succeeded"})


def test_a_look_that_a_callback_asked_for_outlasts_a_bad_moment(site, shop, routine):
    run = site.agent.start(charge())
    site.work()
    shop.reverse("ch_1")
    shop.faults.answer("GET /charges/{id}", 503, times=3)
    deliver(site, shop.callback("ch_1"))
    site.wait("1m")
    assert run.escalations == [("reversed", "charge")]


def test_an_expression_that_cannot_be_evaluated_is_shown_on_the_step(site, routine):
    routine(charge_card={"outcome": {"succeeded": 'result.state == "settled"'}})
    run = site.agent.start(charge())
    site.work()
    step = run.step("charge")
    assert step["status"] == "accepted"
    assert "state" in step["problems"][0]
