"""An action's `repeat`: what the same identity means the second time."""

import pytest

from approvals.saga.errors import Invalid
from tests.support.catalogs import ALLOW_ALL, BLIND, charge, label, payout, ship

PAYOUTS = "POST /payouts"
# The shop's payouts stand in for any setting: its books show the values in the order they came.
SETTING = {"repeat": "update", "money": None, **BLIND}


def set_to(value, key=None):
    return payout(amount=value, key=key)


def values_sent(shop):
    return [effect["amount"] for effect in shop.effects("payouts")]


def add(site, run, step):
    added = run.add(step)
    site.work()
    return added


@pytest.fixture
def updates(site):
    site.apply(rules=[ALLOW_ALL], pay_out=SETTING)
    return site.agent.start()


def test_a_replay_says_so_and_what_has_touched_the_thing_since(site, shop):
    site.apply(rules=[ALLOW_ALL])
    run = site.agent.start(key="order")
    assert not add(site, run, charge())["replayed"]
    add(site, run, ship("7", key="other"))
    add(site, run, ship())

    again = add(site, run, charge(key=None))
    assert again["replayed"]
    assert again["message"].startswith(
        f"Nothing was sent now: this repeats step charge of {again['sent_at'][:10]}"
    )
    assert "Since then, step ship (ship) succeeded, so" in again["message"]
    assert (run.step("charge")["replayed"], run.step("charge")["message"][:4]) == (False, "Done")
    started = site.agent.post("/runs", key="order", expect=200)
    assert (started["replayed"], started["message"][:23]) == (True, "Nothing was started now")
    assert len(shop.effects("charges")) == 1


def test_ask_replays_until_another_step_may_have_taken_effect(site, shop):
    site.apply(rules=[ALLOW_ALL], pay_out={"repeat": "ask"})
    run = site.agent.start()
    add(site, run, payout())
    shop.faults.decline("POST /shipments")
    add(site, run, ship("1", key="declined"))
    assert add(site, run, payout(key=None))["replayed"]

    add(site, run, ship("2"))
    assert add(site, run, payout(key="payout"))["replayed"]
    again = add(site, run, payout(key="again"))
    assert "duplicate" in [hold["kind"] for hold in again["holds"]]
    assert add(site, run, payout(key=None))["key"] == "again"
    site.approve(run, "again")
    assert len(shop.effects("payouts")) == 2


@pytest.mark.parametrize("repeat", ["ask", "update"])
def test_the_same_request_as_a_step_in_doubt_always_replays(site, shop, repeat):
    site.apply(rules=[ALLOW_ALL], pay_out={**SETTING, "repeat": repeat})
    run = site.agent.start()
    shop.faults.drop(PAYOUTS, committed=True)
    run.add(payout())
    run.add(ship())
    site.work()
    assert add(site, run, payout(key="again"))["status"] == "unknown"
    assert values_sent(shop) == [8400]


def test_a_state_can_be_set_changed_and_set_back(site, shop, updates):
    replayed = [add(site, updates, set_to(value))["replayed"] for value in (1, 1, 2, 1, 1)]
    assert (replayed, values_sent(shop)) == ([False, True, False, False, True], [1, 2, 1])


def test_an_update_is_sent_again_after_anything_related(site, shop, updates):
    add(site, updates, set_to(1))
    add(site, updates, ship("another order", key="unrelated"))
    assert add(site, updates, set_to(1))["replayed"]
    add(site, updates, ship())
    add(site, updates, set_to(1))
    add(site, site.agent.start(), set_to(2))
    add(site, updates, set_to(1))
    assert values_sent(shop) == [1, 1, 2, 1]


def test_an_update_after_a_rejection_is_held_in_any_run(site):
    site.apply(pay_out=SETTING)
    run = site.agent.start()
    run.add(set_to(1, "first"))
    site.operator.on(run).reject("first")
    site.apply(rules=[ALLOW_ALL], pay_out=SETTING)
    assert [hold["kind"] for hold in run.add(set_to(1))["holds"]] == ["after_rejection"]
    assert site.agent.start().add(set_to(2))["status"] == "needs_approval"


def test_updates_go_in_the_order_in_which_they_were_cleared(site, shop, updates):
    runs = [site.agent.start(set_to(value)) for value in (1, 2, 3)]
    for run in runs[::-1]:
        site.look(run.id)
    site.work()
    assert values_sent(shop) == [1, 2, 3]


def test_sending_an_update_cancels_older_ones_that_are_unsent(site, shop):
    site.apply(pay_out=SETTING)
    older, newer, newest = (site.agent.start(set_to(value, "set")) for value in (1, 2, 3))
    site.approve(newer, "set")
    assert (older.steps, newest.steps) == ({"set": "cancelled"}, {"set": "needs_approval"})
    assert "a newer request" in older.step("set")["message"]
    assert values_sent(shop) == [2]


def test_behind_an_unknown_an_update_waits_is_listed_and_goes_on_by_itself(site, shop, updates):
    shop.faults.drop(PAYOUTS, committed=True)
    add(site, updates, set_to(1, "lost"))
    waiting = site.agent.start(set_to(2, "next"))
    site.wait("10m")
    assert (waiting.escalations, values_sent(shop)) == ([("blocked", "next")], [1])

    site.support.on(updates).do("resolve", "lost", outcome="succeeded", note="It is there.")
    site.work()
    assert (waiting.status, values_sent(shop)) == ("completed", [1, 2])


def test_an_agent_claims_its_updates_one_at_a_time(site):
    site.apply(rules=[ALLOW_ALL], print_label={"repeat": "update"})
    abandoned, first, second = (site.agent.start(label()) for _ in range(3))
    first.do("claim", "label", claim_id="1")
    assert second.do("claim", "label", claim_id="2", expect=409)["code"] == "not_claimable"
    first.do("report", "label", claim_id="1", outcome="succeeded")
    site.work()
    assert second.do("claim", "label", claim_id="2")["status"] == "running"
    assert abandoned.steps == {"label": "cancelled"}


def test_an_update_has_no_money(site):
    with pytest.raises(Invalid, match="an update sets a state, so it has no money"):
        site.apply(pay_out={"repeat": "update"})
