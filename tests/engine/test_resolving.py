"""People settle what nothing else can."""

import pytest

from approvals.workers.calls import perform
from tests.support.catalogs import BLIND, charge, email, payout, ship, ticket
from tests.support.work import work_hand_in, work_lease

PAYOUTS = "POST /payouts"
NOT_THERE = {"outcome": "failed", "note": "Not in the dashboard."}


@pytest.fixture
def unknown_payout(site, shop, routine):
    """Its request got a 504, and took no effect."""

    def start(*steps, changes=None, **body):
        routine(pay_out=changes or {})
        shop.faults.answer(PAYOUTS, 504)
        run = site.agent.start(*(steps or [payout()]), **body)
        site.work()
        assert run.step("payout")["status"] == "unknown"
        return site.support.on(run)

    return start


def land(shop, run):
    shop.books.add("payouts", {"ref": run.step("payout")["idempotency_key"]})


def test_resolving_takes_a_note_and_lets_the_run_go_on(site, shop, unknown_payout):
    run = unknown_payout(payout(), email())
    assert run.do("resolve", "payout", outcome="succeeded", expect=422)["field"] == "note"
    run.do("resolve", "payout", outcome="succeeded", identifiers={"payout_id": "P7"}, note="Seen.")
    site.work()
    assert (run.status, len(shop.mailbox)) == ("completed", 1)
    assert [one["id"] for one in site.support.get("/runs", q="p7")["items"]] == [run.id]
    run.do("resolve", "payout", **NOT_THERE, expect=409)


def test_a_persons_word_is_told_apart_until_the_provider_confirms_it(site, shop, routine):
    routine()
    shop.faults.drop(PAYOUTS, committed=True)
    shop.faults.answer("GET /payouts", 500, times=None)
    run = site.agent.start(payout())
    site.wait("15m")
    resolved = site.support.on(run).do("resolve", "payout", outcome="succeeded", note="By phone.")
    assert (resolved["status"], resolved["vouched"]) == ("succeeded", True)

    shop.faults.clear()
    site.support.on(run).do("check", "payout")
    site.work()
    assert (run.step("payout")["vouched"], len(shop.effects("payouts"))) == (False, 1)


def test_it_did_not_happen_is_refused_while_the_request_may_be_on_its_way(site, unknown_payout):
    run = unknown_payout()
    site.skip("70s")
    assert run.do("resolve", "payout", **NOT_THERE, expect=409)["code"] == "too_early"
    site.skip("6s")
    run.do("resolve", "payout", **NOT_THERE)
    assert (run.status, run.remaining) == ("compensated", {"payout": "unconfirmed"})


def test_a_request_that_lands_after_it_did_not_happen_reopens_the_run(site, shop, unknown_payout):
    run = unknown_payout(ship(), payout())
    site.skip("2m")
    run.do("resolve", "payout", **NOT_THERE)
    site.wait("10m")
    assert (run.status, len(shop.effects("cancellations"))) == ("compensated", 1)

    land(shop, run)
    site.wait("1h")
    assert (run.status, run.escalations) == ("escalated", [("reversed", "payout")])
    assert run.step("payout")["identifiers"] == {"payout_id": "po_1"}
    run.do("resolve", "payout", outcome="succeeded", note="It did arrive.")
    assert (run.status, run.remaining) == ("compensated", {"payout": "irreversible"})
    assert len(shop.effects("payouts")) == 1


def test_a_late_worker_reopens_the_run_too(site, routine):
    routine(pay_out=BLIND)
    run = site.support.on(site.agent.start(payout()))
    stalled = work_lease(run.id)
    reply = perform(stalled)
    site.wait("2m")
    run.do("resolve", "payout", **NOT_THERE)
    work_hand_in(stalled, reply, wants_more=True)
    assert run.escalations == [("reversed", "payout")]


def test_a_retry_keeps_the_key_and_passes_the_gate_again(site, shop, unknown_payout):
    run = unknown_payout()
    key = run.step("payout")["idempotency_key"]
    site.apply()
    site.skip("2m")
    assert run.do("retry", "payout", expect=409)["code"] == "wrong_status"
    step = run.do("resolve", "payout", **NOT_THERE, retry=True)
    assert (step["status"], step["revision"]) == ("needs_approval", 2)
    edit = {"args": step["args"] | {"amount": 1}, "revision": 2}
    assert site.operator.on(run).do("edit", "payout", **edit, expect=409)["code"] == "already_sent"

    site.approve(run, "payout")
    assert (run.status, run.remaining) == ("completed", {"payout": "unconfirmed"})
    assert [effect["ref"] for effect in shop.effects("payouts")] == [key]

    # Without keys, the retry's success says nothing about the first request.
    land(shop, run)
    site.wait("1m")
    assert run.escalations == [("reversed", "payout")]
    assert [one["id"] for one in site.support.get("/runs", q="po_2")["items"]] == [run.id]
    run.do("resolve", "payout", outcome="succeeded", note="The bank returned the second one.")
    site.wait("1h")
    assert (run.status, run.remaining) == ("completed", {})


def test_a_retry_that_its_key_covers_leaves_no_doubt(site, shop, routine):
    routine(charge_card=BLIND | {"retry": {"attempts": 1}})
    shop.faults.drop("POST /charges", committed=True)
    run = site.support.on(site.agent.start(charge()))
    site.wait("2m")
    run.do("resolve", "charge", **NOT_THERE, retry=True)
    site.work()
    assert (run.status, run.remaining, len(shop.effects("charges"))) == ("completed", {}, 1)


def test_an_identifier_that_an_undo_needs_can_be_added_later(site, shop, routine):
    routine(charge_card=BLIND | {"idempotency": None})
    shop.faults.drop("POST /charges", committed=True)
    run = site.support.on(site.agent.start(charge()))
    site.work()
    seen = {"outcome": "succeeded", "note": "It is in the dashboard."}
    run.do("resolve", "charge", **seen)
    run.do("compensate")
    run.do("resolve", "charge", **seen, identifiers={"charge_id": "ch_1"})
    run.do("resolve", "charge", **seen, identifiers={"charge_id": "ch_1"}, expect=409)
    run.do("retry", "undo:charge")
    site.work()
    assert (run.status, len(shop.effects("refunds"))) == ("compensated", 1)


def test_a_retry_looks_before_it_sends(site, shop, unknown_payout):
    run = unknown_payout()
    site.skip("2m")
    land(shop, run)
    shop.faults.answer("GET /payouts", 503, times=2)
    run.do("resolve", "payout", **NOT_THERE, retry=True)
    site.wait("1m")
    assert (run.status, len(shop.requests(PAYOUTS))) == ("completed", 1)


def test_only_a_providers_refusal_earns_a_new_key(site, shop, routine):
    shop.faults.decline("POST /charges")
    shop.faults.answer("POST /shipments", 429, times=5)
    run = site.support.on(site.agent.start(charge(), ship(), on_failure="escalate"))
    keys = {key: run.step(key)["idempotency_key"] for key in run.steps}
    for key in ("charge", "ship"):
        site.wait("10s")
        assert run.escalations == [("step_failed", key)]
        run.do("retry", key)
    site.work()
    assert run.status == "completed"
    assert run.step("charge")["idempotency_key"] != keys["charge"]
    assert run.step("ship")["idempotency_key"] == keys["ship"]
    assert run.step("charge")["identifiers"] == {"charge_id": "ch_2"}


def test_the_earlier_decline_does_not_settle_a_retry_that_is_in_doubt(site, shop, routine):
    by_order = {"query": {"ref": None, "order_id": "${args.order_id}"}}
    routine(pay_out={"lookup": by_order})
    shop.faults.decline(PAYOUTS)
    run = site.support.on(site.agent.start(payout(), on_failure="escalate"))
    site.work()
    shop.faults.answer(PAYOUTS, 504)
    run.do("retry", "payout")
    site.wait("1m")
    assert run.steps == {"payout": "unknown"}


def test_check_now_asks_the_provider(site, shop, unknown_payout):
    run = unknown_payout()
    site.wait("1d")
    land(shop, run)
    run.do("check", "payout")
    site.work()
    assert run.status == "completed"


def test_marking_done_lists_what_is_unknown_until_someone_clears_it(site, unknown_payout):
    run = unknown_payout(payout(), email(), changes=BLIND)
    assert run.do("check", "payout", expect=409)["code"] == "not_observable"
    run.do("mark-done", note="Handled by phone.", expect=403)
    site.operator.on(run).do("mark-done", expect=422)
    site.operator.on(run).do("mark-done", note="Handled by phone.")
    assert (run.status, run.escalations) == ("marked_done", [])
    assert run.steps == {"payout": "unknown", "email": "cancelled"}
    assert site.support.get("/summary")["remaining_effects"] == 1
    run.do("clear", "payout", note="The bank confirmed it.")
    assert site.support.get("/summary")["remaining_effects"] == 0


@pytest.fixture
def partial_ticket(site, shop):
    shop.faults.fail_notification()
    run = site.support.on(site.agent.start(ticket(), email()))
    site.work()
    return run


def test_an_error_that_carries_an_id_is_partial_and_completing_sends_the_rest(
    site, shop, partial_ticket
):
    run, step = partial_ticket, partial_ticket.step("ticket")
    assert (step["status"], step["identifiers"]) == ("partial", {"ticket_id": "tk_1"})
    assert (step["done"], step["not_done"]) == (["ticket"], ["notification"])
    assert run.escalations == [("partial", "ticket")]
    site.agent.on(run).do("complete", "ticket", expect=409)

    for _ in range(2):
        run.do("complete", "ticket")
    site.work()
    assert run.steps == {
        "ticket": "succeeded",
        "email": "needs_approval",
        "complete:ticket": "succeeded",
    }
    assert len(shop.effects("tickets")) == len(shop.effects("notifications")) == 1


def test_an_accepted_partial_lets_the_run_go_on_but_is_not_done(site, partial_ticket):
    partial_ticket.do("resolve", "ticket", outcome="partial", note="The customer knows.")
    site.approve(partial_ticket, "email")
    assert partial_ticket.escalations == [("not_done", None)]
    assert partial_ticket.remaining == {"ticket": "partial"}


def test_a_partial_step_can_be_undone(site, shop, routine):
    routine(ship={"outcome": {"partial": 'result.status == "shipped"'}})
    run = site.support.on(site.agent.start(ship()))
    site.work()
    run.do("undo", "ship")
    site.work()
    assert run.steps == {"ship": "compensated", "undo:ship": "succeeded"}
    assert run.escalations == [("not_done", None)]


def test_under_continue_a_partial_is_the_agents_until_the_end(site, shop):
    shop.faults.fail_notification(times=2)
    run = site.agent.start(task="steps_verified")
    run.add(ticket("1", key="fixed"))
    run.add(ticket("2", key="left"))
    site.work()
    assert run.status == "running"
    assert "ask to complete this step" in run.step("fixed")["message"]
    run.do("complete", "fixed")
    run.do("finish", stop="done")
    site.work()
    assert (run.steps["fixed"], run.escalations) == ("succeeded", [("partial", "left")])


def test_mail_that_some_recipients_refused_is_partial(site, shop, routine):
    shop.mail.refuse("gone@example.com")
    run = site.agent.start(email(args={"cc": ["gone@example.com"]}))
    site.work()
    step = run.step("email")
    assert (step["done"], step["not_done"]) == (["ada@example.com"], ["gone@example.com"])
    assert run.escalations == [("partial", "email")]
