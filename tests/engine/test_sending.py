"""Retries, doubt, and what a lost reply becomes."""

import pytest

from approvals import models
from approvals.workers.calls import perform
from tests.support.catalogs import BLIND, charge, email, payout, ship
from tests.support.work import work_hand_in, work_lease

CHARGES, PAYOUTS = "POST /charges", "POST /payouts"


def test_a_lost_reply_is_resent_under_the_same_key(site, shop, routine):
    shop.faults.drop(CHARGES, committed=True)
    run = site.agent.start(charge(), ship())
    site.wait("1s")
    assert (run.status, run.step("charge")["attempts"]) == ("completed", 2)
    assert len({request.key for request in shop.requests(CHARGES)}) == 1
    assert len(shop.effects("charges")) == 1


def test_without_keys_a_lost_reply_is_settled_by_lookup(site, shop, routine):
    shop.faults.drop(PAYOUTS, committed=True)
    run = site.agent.start(payout())
    site.wait("1s")
    assert (run.status, run.step("payout")["identifiers"]) == ("completed", {"payout_id": "po_1"})
    assert len(shop.requests(PAYOUTS)) == 1


def test_with_neither_it_is_unknown_and_later_steps_are_held(site, shop, routine):
    routine(pay_out=BLIND)
    shop.faults.drop(PAYOUTS, committed=True)
    run = site.agent.start(ship(), payout(), email())
    site.wait("2d")
    assert run.steps == {"ship": "succeeded", "payout": "unknown", "email": "waiting"}
    assert (run.status, run.escalations) == ("escalated", [("unknown_outcome", "payout")])
    assert run.remaining == {"payout": "unknown"}
    assert len(shop.requests(PAYOUTS)) == 1
    assert shop.effects("cancellations") == shop.mailbox == []


@pytest.mark.parametrize("status", [302, 408, 409, 500, 503])
def test_doubtful_statuses_are_never_resent_without_keys(site, shop, routine, status):
    shop.faults.answer(PAYOUTS, status)
    run = site.agent.start(payout())
    site.wait("1m")
    assert run.steps == {"payout": "unknown"}
    assert len(shop.requests(PAYOUTS)) == 1


def test_a_429_is_retried_without_keys_after_the_time_it_asks_for(site, shop, routine):
    shop.faults.answer(PAYOUTS, 429, retry_after=120)
    run = site.agent.start(payout())
    site.wait("110s")
    assert (run.steps, len(shop.requests(PAYOUTS))) == ({"payout": "running"}, 1)
    site.wait("11s")
    assert (run.status, len(shop.effects("payouts"))) == ("completed", 1)


def test_exhausted_retries_without_doubt_are_a_failure(site, shop, routine):
    shop.faults.answer(CHARGES, 429, times=None)
    run = site.agent.start(charge())
    site.wait("1m")
    assert (run.status, run.steps) == ("cancelled", {"charge": "failed"})
    assert run.step("charge")["attempts"] == len(shop.requests(CHARGES)) == 5


def test_a_refusal_is_a_failure_at_once(site, shop, routine):
    shop.faults.answer(CHARGES, 400)
    run = site.agent.start(charge())
    site.wait("1m")
    assert (run.steps, len(shop.requests(CHARGES))) == ({"charge": "failed"}, 1)
    assert "told to answer 400" in run.step("charge")["message"]


@pytest.mark.parametrize("later", [400, 429, 401])
def test_doubt_is_sticky(site, shop, routine, later):
    routine(charge_card=BLIND | {"idempotency": {"window": "1h"}})
    shop.faults.drop(CHARGES, committed=True)
    shop.faults.answer(CHARGES, later, times=None)
    run = site.agent.start(charge())
    site.wait("2h")
    assert run.steps == {"charge": "unknown"}


def test_a_matching_outcome_ends_doubt(site, shop, routine):
    shop.faults.decline(CHARGES)
    shop.faults.drop(CHARGES, committed=True)
    run = site.agent.start(charge())
    site.wait("1s")
    assert (run.status, run.step("charge")["business_status"]) == ("cancelled", "declined")


@pytest.mark.parametrize(("outage", "status"), [("21h", "succeeded"), ("22h", "unknown")])
def test_a_key_is_trusted_for_nine_tenths_of_its_window(site, shop, routine, outage, status):
    routine(charge_card=BLIND | {"retry": {"backoff": "1m"}})
    shop.faults.drop(CHARGES, committed=True)
    run = site.agent.start(charge(), task="steps_verified")
    site.work()
    site.skip(outage)
    if status == "unknown":
        shop.expire_keys()
    site.work()
    assert (run.steps, len(shop.effects("charges"))) == ({"charge": status}, 1)


@pytest.mark.parametrize("stop", ["pause", "denial"])
def test_in_doubt_a_pause_or_denial_stops_resends_and_looks_up(site, shop, routine, stop):
    slow = {"retry": {"backoff": "1m"}}
    routine(charge_card=slow)
    shop.faults.drop(CHARGES, committed=True)
    run = site.agent.start(charge())
    site.work()
    if stop == "pause":
        site.support.post("/pauses")
    else:
        routine(charge_card=slow, rules=[{"name": "never", "then": "deny"}])
    site.wait("5m")
    assert (run.steps, len(shop.requests(CHARGES))) == ({"charge": "succeeded"}, 1)


def test_an_unknown_settles_by_itself_when_the_request_lands(site, shop, routine):
    shop.faults.answer(PAYOUTS, 504)
    run = site.agent.start(payout(), email())
    site.wait("1h")
    assert run.status == "escalated"
    shop.books.add("payouts", {"ref": run.step("payout")["idempotency_key"]})
    site.wait("1h")
    assert (run.status, run.escalations, len(shop.mailbox)) == ("completed", [], 1)
    assert len(shop.requests("GET /payouts")) < 40


def test_re_planning_cannot_hammer_a_provider(site, shop, routine):
    shop.faults.answer(CHARGES, 429, times=None)
    run = site.agent.start()
    for number in range(6):
        run.add(charge(key=f"try-{number}"), expect=201)
        site.wait("10s")
    assert set(run.steps.values()) == {"failed"}
    assert len(shop.requests(CHARGES)) == 15


def test_the_cap_per_run_does_not_count_successes(site, shop, routine):
    run = site.agent.start(*(charge(str(order), key=f"c{order}") for order in range(20)))
    site.work()
    assert (run.status, len(shop.effects("charges"))) == ("completed", 20)


def test_a_401_holds_the_connection_and_uses_no_attempt(site, shop, routine):
    right, shop.token = shop.token, "rotated"
    first = site.agent.start(payout("1"))
    site.work()
    others = [site.agent.start(payout(str(order))) for order in range(2, 6)]
    site.wait("1h")
    assert all(run.steps == {"payout": "ready"} for run in [first, *others])
    assert first.step("payout")["attempts"] == 0
    assert len(shop.requests(PAYOUTS)) < 15
    (held,) = site.manager.get("/pauses")["items"]
    assert (held["kind"], held["connection"]) == ("unauthorized", "shop")

    shop.token = right
    site.wait("11m")
    assert site.manager.get("/pauses")["items"] == []
    assert len(shop.effects("payouts")) == 5


def test_an_attempt_is_stored_before_anything_leaves(site, shop, routine):
    run = site.agent.start(charge())
    work_lease(run.id)
    assert (run.steps, models.Attempt.objects.count()) == ({"charge": "running"}, 1)
    assert shop.requests() == []
    assert work_lease(run.id) is None


def test_a_worker_past_its_lease_does_not_send(site, shop, routine):
    run = site.agent.start(payout())
    stalled = work_lease(run.id)
    site.wait("20s")
    work_hand_in(stalled, perform(stalled), wants_more=True)
    assert (run.steps, shop.requests(PAYOUTS)) == ({"payout": "unknown"}, [])


def test_what_a_late_worker_learned_is_kept_as_evidence(site, shop, routine):
    routine(pay_out=BLIND)
    run = site.agent.start(payout())
    stalled = work_lease(run.id)
    reply = perform(stalled)
    site.wait("20s")
    assert run.steps == {"payout": "unknown"}
    work_hand_in(stalled, reply, wants_more=False)
    assert (run.status, run.step("payout")["identifiers"]) == ("completed", {"payout_id": "po_1"})


def test_mail_that_may_have_been_taken_is_not_sent_again(site, shop, routine):
    shop.mail.drop("dot")
    run = site.agent.start(email())
    site.wait("1h")
    assert (run.steps, len(shop.mailbox)) == ({"email": "unknown"}, 1)
    assert shop.mailbox[0]["message_id"] == run.step("email")["identifiers"]["message_id"]


def test_mail_that_was_surely_not_taken_is_sent_again(site, shop, routine):
    shop.mail.drop("mail")
    run = site.agent.start(email())
    site.wait("1s")
    assert (run.status, len(shop.mailbox)) == ("completed", 1)


@pytest.mark.parametrize("reports", [True, False])
def test_an_attempt_that_is_overtaken_by_a_late_reply_is_closed(site, shop, routine, reports):
    routine(charge_card=BLIND | {"idempotency": {"window": "1h"}})
    run = site.agent.start(charge())
    frozen = work_lease(run.id)
    reply = perform(frozen)
    site.skip("1m")
    assert work_lease(run.id) is None
    site.skip("1m")
    second = work_lease(run.id)
    work_hand_in(frozen, reply, wants_more=False)
    if reports:
        work_hand_in(second, perform(second), wants_more=False)
    attempt = models.Attempt.objects.get(number=2)
    assert (bool(attempt.ended_at), attempt.verdict) == (True, "in_doubt")
    assert attempt.late_reply.startswith("succeeded") == reports
    assert (run.steps, len(shop.effects("charges"))) == ({"charge": "succeeded"}, 1)
