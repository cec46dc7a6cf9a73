import pytest

from tests.support.catalogs import ALLOW_ALL, BLIND, charge, email, label, payout, ship

UNDOS = ("POST /refunds", "POST /shipments/{id}/cancel")


def undos_sent(shop):
    return [request.route for request in shop.requests() if request.route in UNDOS]


def refund_of(charge_id):
    return {"action": "refund_card", "key": "refund", "args": {"charge_id": charge_id}}


@pytest.fixture
def fulfilled(site, routine):
    run = site.agent.start(charge(), ship(), email())
    site.work()
    assert run.status == "completed"
    return site.support.on(run)


def test_a_failure_undoes_earlier_steps_without_further_approval(site, shop):
    shop.faults.decline("POST /shipments")
    run = site.agent.start(charge(), ship(), email())
    site.approve(run, "charge")
    assert (run.status, run.remaining) == ("compensated", {})
    assert run.steps == {
        "charge": "compensated",
        "ship": "failed",
        "email": "cancelled",
        "undo:charge": "succeeded",
    }
    assert run.step("undo:charge")["undoes"] == "charge"
    assert [refund["charge_id"] for refund in shop.effects("refunds")] == ["ch_1"]


def test_a_rejection_rolls_back_too(site, shop):
    run = site.agent.start(ship(), email())
    site.work()
    site.operator.on(run).reject("email")
    site.work()
    assert (run.status, len(shop.effects("cancellations"))) == ("compensated", 1)


def test_undos_go_newest_first_each_verified_before_the_next(site, shop, fulfilled):
    shop.faults.pending(UNDOS[1])
    for _ in range(2):
        assert fulfilled.do("compensate", note="Wrong order.")["status"] == "compensating"
    site.wait("1m")
    assert undos_sent(shop) == [UNDOS[1]]
    shop.settle("cn_1")
    site.wait("1m")
    assert undos_sent(shop) == [UNDOS[1], UNDOS[0]]
    assert (fulfilled.status, fulfilled.remaining) == ("compensated", {"email": "irreversible"})
    assert fulfilled.do("compensate")["status"] == "compensated"


def test_compensating_a_run_without_effects_cancels_it_and_withdraws_its_approvals(site):
    run = site.agent.start(charge(), email())
    assert site.support.on(run).do("compensate")["status"] == "cancelled"
    assert site.operator.get("/approvals")["items"] == []
    site.operator.on(run).approve("charge", expect=409)


def test_a_failed_undo_escalates_and_earlier_undos_wait_for_its_retry(site, shop, fulfilled):
    shop.faults.answer(UNDOS[1], 400)
    fulfilled.do("compensate")
    site.wait("1h")
    assert fulfilled.escalations == [("undo_failed", "undo:ship")]
    assert "sh_1" in fulfilled.read()["escalations"][0]["reason"]
    assert shop.effects("refunds") == []
    fulfilled.do("retry", "undo:ship")
    site.work()
    assert (fulfilled.status, fulfilled.remaining) == ("compensated", {"email": "irreversible"})


def test_compensating_again_skips_a_failed_undo_and_lists_its_effect(site, shop, fulfilled):
    shop.faults.answer(UNDOS[1], 400)
    for _ in range(2):
        fulfilled.do("compensate")
        site.work()
    assert (fulfilled.status, len(shop.effects("refunds"))) == ("compensated", 1)
    effects = fulfilled.read()["remaining_effects"]
    assert (effects[0]["step"], effects[0]["identifiers"]) == ("ship", {"shipment_id": "sh_1"})

    fulfilled.do("undo", "ship")
    site.work()
    assert (fulfilled.status, fulfilled.remaining) == ("compensated", {"email": "irreversible"})


def test_an_undo_that_cannot_be_made_escalates(site, shop, routine):
    routine(charge_card={"identifiers": {"charge_id": "result.no_such_field"}})
    shop.faults.decline("POST /shipments")
    run = site.agent.start(charge(), ship())
    site.work()
    assert run.escalations == [("undo_failed", "undo:charge")]
    assert "charge_id" in run.step("undo:charge")["detail"]
    site.support.on(run).do("retry", "undo:charge")
    assert run.escalations == [("undo_failed", "undo:charge")]
    site.support.on(run).do("compensate")
    assert (run.status, run.remaining) == ("compensated", {"charge": "not_undone"})


def test_after_an_irreversible_effect_rollback_is_a_persons_decision(site, shop, routine):
    shop.faults.decline("POST /payouts")
    run = site.agent.start(charge(), email(), payout())
    site.wait("1h")
    assert (run.escalations, undos_sent(shop)) == ([("step_failed", "payout")], [])


def test_nothing_is_undone_automatically_while_a_step_is_in_doubt(site, shop, routine):
    routine(ship=BLIND | {"idempotency": None})
    shop.faults.drop("POST /shipments", committed=True)
    shop.faults.pending("POST /charges", order_id="2")
    branches = [charge("2", key="doomed", after=["charge"]), ship(after=["charge"])]
    run = site.agent.start(charge(), *branches)
    site.work()
    shop.decline("ch_2")
    site.wait("1h")
    assert (run.status, undos_sent(shop)) == ("escalated", [])

    seen = {"identifiers": {"shipment_id": "sh_1"}, "note": "It is in the dashboard."}
    site.support.on(run).do("resolve", "ship", outcome="succeeded", **seen)
    site.work()
    assert (run.status, undos_sent(shop)) == ("compensated", [UNDOS[1], UNDOS[0]])


def test_a_person_can_compensate_past_an_unknown_which_stays_listed(site, shop, routine):
    shop.faults.answer("POST /payouts", 500)
    run = site.support.on(site.agent.start(charge(), payout()))
    site.work()
    run.do("compensate")
    site.work()
    assert (run.status, run.remaining) == ("compensated", {"payout": "unknown"})


def test_a_rollback_waits_for_a_step_in_doubt_that_is_between_attempts(site, shop, routine):
    routine(ship={"retry": {"backoff": "1m"}})
    shop.faults.drop("POST /shipments", committed=True)
    run = site.support.on(site.agent.start(charge(), ship(), email()))
    site.work()
    run.do("compensate")
    site.wait("30s")
    assert (run.status, undos_sent(shop)) == ("compensating", [])
    site.operator.on(run).do("mark-done", note="Enough.", expect=409)
    site.wait("1m")
    assert (run.status, run.remaining) == ("compensated", {})
    assert (undos_sent(shop), shop.mailbox) == ([UNDOS[1], UNDOS[0]], [])
    assert len(shop.effects("shipments")) == 1


def test_a_rollback_stops_the_retries_of_a_step_that_surely_did_not_happen(site, shop, routine):
    shop.faults.answer("POST /shipments", 429, retry_after=60)
    run = site.support.on(site.agent.start(charge(), ship()))
    site.work()
    run.do("compensate")
    site.wait("5m")
    assert (run.status, run.steps["ship"]) == ("compensated", "failed")
    assert shop.effects("shipments") == []


def test_a_rule_can_ask_about_undos(site, shop, fulfilled):
    site.apply(rules=[{"name": "undos", "when": "is_undo", "then": "ask"}])
    fulfilled.do("compensate")
    site.approve(fulfilled, "undo:ship")
    site.operator.on(fulfilled).reject("undo:charge")
    assert (fulfilled.escalations, undos_sent(shop)) == (
        [("undo_failed", "undo:charge")],
        [UNDOS[1]],
    )


@pytest.mark.parametrize("how", ["denial", "report"])
def test_an_undo_that_the_agent_provokes_is_gated(site, shop, how):
    then = "deny" if how == "denial" else "allow"
    site.apply(rules=[{"name": "labels", "when": 'action == "print_label"', "then": then}])
    run = site.agent.start(charge(), label())
    site.approve(run, "charge")
    if how == "report":
        run.do("claim", "label", claim_id="c")
        run.do("report", "label", claim_id="c", outcome="failed")
    site.work()
    assert (run.steps["undo:charge"], undos_sent(shop)) == ("needs_approval", [])


def test_an_undo_that_the_agent_asks_for_is_gated_and_its_rejection_sticks(site, shop):
    run = site.agent.start()
    run.add(charge())
    site.approve(run, "charge")
    run.do("undo", "charge", note="The customer changed their mind.")
    site.operator.on(run).reject("undo:charge")
    run.do("undo", "charge")
    assert run.add(refund_of("ch_1"), expect=200)["key"] == "undo:charge"
    site.work()
    assert (run.status, run.steps["undo:charge"], undos_sent(shop)) == ("running", "rejected", [])


def test_an_undo_adopts_the_refund_that_the_agent_made(site, shop, routine):
    run = site.agent.start()
    run.add(charge())
    run.add(refund_of({"$from": "charge.identifiers.charge_id"}))
    site.work()
    site.support.on(run).do("compensate")
    site.work()
    assert (run.status, run.remaining) == ("compensated", {})
    assert run.steps == {"charge": "compensated", "refund": "succeeded"}
    assert (run.step("undo:charge")["undoes"], len(shop.effects("refunds"))) == ("charge", 1)


def test_an_undo_that_meets_a_different_refund_escalates(site, shop, routine):
    amount = {"args": {"properties": {"amount": {"type": "integer"}}}}
    routine(refund_card=amount | {"request": {"json": {"amount": "${args.amount}"}}})
    run = site.agent.start()
    run.add(charge())
    run.add(refund_of("ch_1") | {"args": {"charge_id": "ch_1", "amount": 100}})
    site.work()
    site.support.on(run).do("compensate")
    site.work()
    assert (run.escalations, len(shop.effects("refunds"))) == ([("undo_failed", "undo:charge")], 1)


def test_an_undo_of_what_another_run_refunded_is_held(site, shop, fulfilled):
    site.agent.start(refund_of("ch_1"))
    site.work()
    fulfilled.do("undo", "charge")
    site.work()
    assert [hold["kind"] for hold in fulfilled.step("undo:charge")["holds"]] == ["duplicate"]
    assert len(shop.effects("refunds")) == 1


def test_one_step_of_an_ended_run_can_be_undone(site, shop, fulfilled):
    fulfilled.do("undo", "email", expect=409)
    fulfilled.do("undo", "charge")
    assert fulfilled.status == "compensating"
    site.work()
    assert (fulfilled.steps["charge"], undos_sent(shop)) == ("compensated", [UNDOS[0]])
    assert fulfilled.escalations == [("not_done", None)]


def test_a_completed_run_stays_so_if_its_checks_still_pass_after_an_undo(site, routine):
    steps = [ship(), charge("7")]
    run = site.agent.start(*steps, task="fulfil_order", input={"order_id": "1042"})
    site.work()
    site.support.on(run).do("undo", "charge")
    site.work()
    assert (run.status, run.steps["charge"]) == ("completed", "compensated")


def test_an_effect_that_turns_up_after_the_rollback_is_undone_too(site, shop, routine):
    routine(charge_card={"idempotency": None})
    shop.faults.answer("POST /charges", 504)
    run = site.support.on(site.agent.start(charge()))
    site.work()
    assert run.do("compensate")["status"] == "compensated"
    late = {"ref": run.step("charge")["idempotency_key"], "order_id": "1042", "amount": 8400}
    shop.books.add("charges", late | {"currency": "USD"})
    site.wait("1m")
    assert (run.status, run.remaining, len(shop.effects("refunds"))) == ("compensated", {}, 1)


@pytest.mark.parametrize("asked_as", ["undo", "step"])
@pytest.mark.parametrize("order", ["undo", "compensate"])
def test_a_persons_undo_takes_over_the_one_that_the_agent_asked_for(site, shop, asked_as, order):
    run = site.agent.start()
    run.add(charge())
    site.approve(run, "charge")
    run.do("undo", "charge") if asked_as == "undo" else run.add(refund_of("ch_1"))
    site.support.on(run).do(order, "charge" if order == "undo" else None)
    run.do("cancel", "undo:charge", expect=403)
    site.work()
    assert (run.steps["charge"], len(shop.effects("refunds"))) == ("compensated", 1)


def test_an_automatic_undo_of_what_an_agent_only_reported_is_gated(site, shop):
    refund = {"action": "refund_card", "args": {"charge_id": "${identifiers.charge_id}"}}
    site.apply(print_label={"effect": "compensable", "undo": refund})
    site.approve(site.add_agent("other").start(charge("someone else's")), "charge")
    shop.faults.decline("POST /shipments")
    run = site.agent.start(label(), ship())
    run.do("claim", "label", claim_id="c")
    run.do("report", "label", claim_id="c", outcome="succeeded", identifiers={"charge_id": "ch_1"})
    site.work()
    assert (run.steps["undo:label"], undos_sent(shop)) == ("needs_approval", [])


def test_undos_count_against_no_budget(site, shop):
    site.apply(rules=[ALLOW_ALL])
    shop.faults.decline("POST /shipments")
    run = site.agent.start(charge(), ship(), budget={"steps": 2, "spend": {"USD": 8400}})
    site.work()
    assert run.status == "compensated"


def test_withdrawing_a_step_strands_the_later_ones_for_a_person(site, shop):
    run = site.support.on(site.agent.start(charge(), ship()))
    run.do("cancel", "charge", note="Paid in cash.")
    site.work()
    assert run.steps == {"charge": "cancelled", "ship": "waiting"}
    assert run.escalations == [("not_done", None)]
