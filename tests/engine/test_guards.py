"""What is checked again before sending, and what holds across runs."""

import pytest
from django.utils import timezone

from approvals.workers.calls import perform
from tests.support.catalogs import ALLOW_ALL, charge, payout, refund, ship
from tests.support.work import work_hand_in, work_lease

REFUNDABLE = {"path": "/orders/${args.order_id}", "expect": "result.refundable >= args.amount"}
LOCKED = {"lock": "order:${args.order_id}"}


@pytest.fixture
def approved(site):
    """A refund that is approved, and that no worker has seen yet."""

    def start(**changes):
        site.apply(refund_order=changes)
        run = site.agent.start(refund())
        site.operator.on(run).approve("refund")
        return run

    return start


def holds(run, key):
    return [hold["kind"] for hold in run.step(key)["holds"]]


def test_a_step_that_is_denied_now_is_rejected(site, shop, approved):
    run = approved()
    site.apply(rules=[{"name": "freeze", "then": "deny", "description": "Year-end freeze."}])
    site.work()
    assert (run.steps, shop.requests()) == ({"refund": "rejected"}, [])
    assert "Year-end freeze" in run.step("refund")["message"]


def test_a_new_ask_needs_a_new_approval(site, shop, approved):
    run = approved()
    site.apply(rules=[{"name": "audit", "then": "ask"}])
    site.work()
    assert (run.step("refund")["revision"], shop.requests()) == (2, [])
    site.approve(run, "refund")
    assert run.status == "completed"


def test_an_approval_goes_stale(site, shop, approved):
    run = approved(approval_valid_for="1h")
    site.skip("61m")
    site.work()
    assert (run.steps, shop.requests()) == ({"refund": "needs_approval"}, [])


def test_a_false_precondition_fails_the_step_and_shows_what_it_saw(site, shop, approved):
    shop.books.add_order("1042", refundable=100)
    run = approved(precondition=REFUNDABLE)
    site.work()
    step = run.step("refund")
    assert (step["status"], step["precondition"]["saw"]["refundable"]) == ("failed", 100)
    assert shop.requests("POST /refunds") == []


def test_an_unreachable_precondition_keeps_the_step_ready(site, shop, approved):
    shop.books.add_order("1042", refundable=9000)
    shop.faults.answer("GET /orders/{id}", 503, times=None)
    run = approved(precondition=REFUNDABLE)
    site.wait("1m")
    assert run.steps == {"refund": "ready"}
    shop.faults.clear()
    site.wait("1m")
    assert run.status == "completed"


@pytest.mark.parametrize(
    "subject", [{}, {"agent": "shopper"}, {"action": "refund_order"}, {"connection": "shop"}]
)
def test_a_pause_holds_what_it_names_until_a_manager_lifts_it(site, shop, approved, subject):
    run = approved()
    pause = site.support.post("/pauses", **subject, note="Incident.", expect=201)
    assert site.support.post("/pauses", **subject, expect=200)["id"] == pause["id"]
    site.wait("5m")
    assert (run.steps, shop.requests()) == ({"refund": "ready"}, [])
    assert "Incident" in run.step("refund")["message"]
    site.operator.call("DELETE", f"/pauses/{pause['id']}", expect=403)
    site.manager.call("DELETE", f"/pauses/{pause['id']}")
    site.work()
    assert run.status == "completed"


def test_a_pause_holds_nothing_else_and_must_name_something_real(site, approved):
    run = approved()
    site.support.post("/pauses", connection="mail")
    assert site.support.post("/pauses", action="refund_odrer", expect=422)["field"] == "action"
    site.work()
    assert run.status == "completed"


def test_a_rate_limit_holds_across_runs(site, shop, routine):
    routine(ship={"rate_limit": {"count": 2, "per": "1m"}})
    for order in range(5):
        site.agent.start(ship(str(order)))
    shipped = []
    for _ in range(3):
        site.wait("45s")
        shipped.append(len(shop.effects("shipments")))
    assert shipped == [2, 4, 5]


def test_a_lock_is_held_until_its_step_settles(site, shop, routine):
    routine(charge_card=LOCKED, refund_order=LOCKED)
    shop.faults.pending("POST /charges")
    site.agent.start(charge())
    site.work()
    waiting, unrelated = site.agent.start(refund()), site.agent.start(refund("7"))
    site.wait("10s")
    assert (waiting.steps, unrelated.status) == ({"refund": "ready"}, "completed")
    shop.settle("ch_1")
    site.wait("10s")
    assert waiting.status == "completed"


def test_an_unknown_step_keeps_its_lock_until_its_run_ends(site, shop, routine):
    routine(pay_out=LOCKED, refund_order=LOCKED)
    shop.faults.answer("POST /payouts", 500)
    holder = site.agent.start(payout())
    site.work()
    waiting = site.agent.start(refund())
    site.wait("10s")
    assert waiting.steps == {"refund": "ready"}
    site.operator.on(holder).do("mark-done", note="With the bank.")
    site.wait("10s")
    assert waiting.status == "completed"


@pytest.mark.parametrize("order", ["A-1042", " a-1042", "A-1042\u200b", "\uff21-1042"])
def test_the_same_intent_in_another_run_needs_a_person(site, shop, routine, order):
    first = site.agent.start(refund("A-1042"))
    site.work()
    second = site.add_agent("other").start(refund(order, 1))
    (hold,) = second.step("refund")["holds"]
    assert (hold["kind"], hold["run_id"], hold["step"]) == ("duplicate", first.id, "refund")
    site.approve(second, "refund")
    assert len(shop.effects("refunds")) == 2


def test_an_oddly_spelt_identity_is_held_within_a_run_too(site, routine):
    run = site.agent.start()
    run.add(refund("a1", key="first"))
    run.add(refund("A1 ", key="second"))
    site.work()
    assert (run.steps["first"], holds(run, "second")) == ("succeeded", ["duplicate"])


def test_two_approved_twins_do_not_both_go(site, shop):
    twins = [site.agent.start(refund()) for _ in range(2)]
    for run in twins:
        site.operator.on(run).approve("refund")
    site.work()
    assert len(shop.effects("refunds")) == 1
    assert holds(twins[1], "refund") == ["default", "duplicate"]


def test_a_new_run_does_not_shake_off_a_rejection(site, routine):
    site.apply()
    site.operator.on(site.agent.start(refund())).reject("refund")
    routine()
    assert holds(site.agent.start(refund()), "refund") == ["duplicate"]


def test_the_window_ends_for_what_is_settled_but_not_for_doubt(site, shop, routine):
    shop.faults.answer("POST /payouts", 500)
    shop.faults.decline("POST /shipments")
    for step in (refund(), payout(), ship()):
        site.agent.start(step)
    site.work()
    assert holds(site.agent.start(ship()), "ship") == []
    site.skip("25h")
    assert holds(site.agent.start(refund()), "refund") == []
    assert holds(site.agent.start(payout()), "payout") == ["duplicate"]


@pytest.mark.parametrize(("amount", "count", "sent"), [(1, 12, 8), (500, 3, 1)])
def test_unusual_volume_or_spend_suspends_automatic_approval(site, shop, amount, count, sent):
    site.apply(rules=[ALLOW_ALL], guards={"unusual_volume": {"factor": 2, "at_least": 4}})

    def refunds(day, count, amount, agent=site.agent):
        runs = []
        for order in range(count):
            runs.append(agent.start(refund(f"{day}-{order}", amount)))
            site.work()
        return [run.step("refund")["status"] for run in runs]

    site.skip(f"{61 - timezone.now().minute}m")  # So that Monday's refunds share one hour.
    refunds("monday", 4, 100)
    site.skip("1d")
    statuses = refunds("tuesday", count, amount)
    assert statuses == ["succeeded"] * sent + ["needs_approval"] * (count - sent)
    assert refunds("other", 1, amount, site.add_agent("other")) == ["succeeded"]

    (suspension,) = site.manager.get("/pauses")["items"]
    assert (suspension["kind"], suspension["agent"]) == ("unusual_volume", "shopper")
    site.manager.call("DELETE", f"/pauses/{suspension['id']}")
    assert refunds("later", 1, amount) == ["succeeded"]


def test_a_step_that_a_401_sends_back_during_a_rollback_is_cancelled(site, shop):
    run = site.agent.start(ship())
    attempt = work_lease(run.id)
    site.support.on(run).do("compensate")
    shop.token = "rotated"
    work_hand_in(attempt, perform(attempt), wants_more=True)
    assert (run.status, run.steps) == ("cancelled", {"ship": "cancelled"})
