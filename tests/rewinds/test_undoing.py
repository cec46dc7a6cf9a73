"""What a rewind sends, in which order, and what it leaves."""

from random import Random

import pytest

from approvals import models
from approvals.saga.calls.work import Capacity
from approvals.saga.remedies import rewinding
from approvals.selectors.things.related import Marks
from approvals.services.access.accounts import COMMAND_LINE
from approvals.services.operations.restoring import database_restored
from approvals.services.rewinds.turns import Turns
from approvals.services.work import FAULTS_BEFORE_SETTING_ASIDE
from approvals.workers import jobs
from approvals.workers.calls import perform
from tests.audit.test_erase import erase
from tests.rewinds.helpers import (
    ON_ORDER,
    THINGS,
    asking,
    done,
    give_turns,
    groups,
    preview,
    record_of,
    refunded,
    rewind,
    undos_sent,
    work,
)
from tests.support.catalogs import ACTIONS, BLIND, charge, label, ship
from tests.support.work import work_hand_in, work_lease

KEYLESS = THINGS | {"charge_card": {**ON_ORDER, "idempotency": None, **BLIND}}
CANCELS = "POST /shipments/{id}/cancel"


def test_related_steps_go_newest_first_across_runs_and_others_side_by_side(site, shop):
    older, other, newer = done(site, charge("1")), done(site, charge("2")), done(site, ship("1"))
    assert preview(site)["undo"]["count"] == 3
    going = rewind(site)
    give_turns(site)
    in_flight = [work_lease(run.id) for run in (older, other, newer)]
    assert going.states == {
        "Ship order 1": "undoing",
        "Charge order 2": "undoing",
        "Charge order 1": "queued",
    }
    for one in in_flight[1:]:
        work_hand_in(one, perform(one), wants_more=True)
    work(site)
    sent = undos_sent(shop)
    assert sorted(sent[:2]) == sorted([record_of(newer, "ship"), record_of(other, "charge")])
    assert sent[2:] == [record_of(older, "charge")]
    assert going.standing == ("finished", 3, 0, 0)
    assert going.read()["totals"]["undone"] == {"USD": 16800}


@pytest.mark.parametrize("seed", range(20))
def test_a_step_has_its_turn_exactly_when_no_newer_related_one_is_left(seed):
    dice, partner = Random(seed), {"touch": "touch", "argument": "id", "id": "argument"}
    borne = [
        {(dice.choice(list(partner)), dice.randrange(5)) for _ in range(dice.randrange(4))}
        for _ in range(40)
    ]
    marks = [Marks(frozenset(own), frozenset((partner[k], v) for k, v in own)) for own in borne]
    turns, left = Turns(marks), list(range(len(marks)))
    free = list(turns.first)
    while left:
        assert sorted(free) == [
            one
            for one in left
            if not any(marks[one].seeks & marks[it].bears for it in left if it < one)
        ]
        left.remove(gone := free.pop(dice.randrange(len(free))))
        free += turns.after(gone)


def test_the_agent_is_paused_and_only_its_own_pause_lets_the_undos_through(site, shop):
    done(site, charge("1"))
    done(site, ship("2"))
    pause = site.support.post("/pauses", action="cancel_shipment")
    going = rewind(site)
    late = done(site, charge("3"))
    work(site)
    assert (refunded(shop), shop.effects("cancellations")) == (["1"], [])
    assert (late.steps, going.standing) == ({"charge": "ready"}, ("running", 1, 1, 0))
    site.manager.call("DELETE", f"/pauses/{pause['id']}")
    work(site)
    assert going.standing == ("finished", 2, 0, 0)


def test_an_undo_that_needs_approval_holds_back_the_older_related_steps(site, shop):
    site.apply(**asking('action == "cancel_shipment"'))
    done(site, charge())
    shipped = done(site, ship())
    going = rewind(site)
    work(site)
    assert (going.standing, undos_sent(shop)) == (("running", 0, 2, 0), [])
    site.approve(shipped, "undo:ship")
    work(site)
    assert (going.standing, refunded(shop)) == (("finished", 2, 0, 0), ["1042"])


@pytest.mark.parametrize("then", ["retry", "skip"])
@pytest.mark.parametrize("how", ["failed", "rejected"])
def test_older_steps_stay_behind_an_undo_that_did_not_succeed_until_a_person_acts(
    site, shop, how, then
):
    done(site, charge("1"))
    done(site, charge("2"))
    shipped = done(site, ship("1"))
    if how == "failed":
        shop.faults.decline(CANCELS)
    else:
        site.apply(**asking('action == "cancel_shipment"'))
    going = rewind(site)
    work(site)
    if how == "rejected":
        site.operator.on(shipped).reject("undo:ship")
    work(site)
    assert (going.standing, refunded(shop)) == (("finished", 1, 0, 2), ["2"])
    assert list(going.states.values()) == ["not_undone", "undone", "behind"]
    assert shipped.escalations == [("undo_failed", "undo:ship")]

    if then == "skip":
        site.support.on(shipped).do("compensate")
    else:
        site.support.on(shipped).do("retry", "undo:ship")
        site.approve(shipped, *["undo:ship"] * (how == "rejected"))
    work(site)
    assert refunded(shop) == ["1", "2"]
    assert going.standing == (("finished", 2, 0, 1) if then == "skip" else ("finished", 3, 0, 0))
    assert models.Rewind.objects.get().due_at is None


def test_a_new_rewind_tries_a_failed_undo_again_but_not_one_in_doubt(site, shop):
    site.apply(**THINGS, refund_card={"idempotency": None, **BLIND})
    done(site, charge("1"))
    done(site, ship("2"))
    shop.faults.drop("POST /refunds", committed=True)
    shop.faults.decline(CANCELS)
    first = rewind(site)
    work(site)
    assert groups(preview(site)) == [("Ship order 2", "undo"), ("Charge order 1", "in_doubt")]
    second = rewind(site)
    work(site)
    assert first.standing == second.standing == ("finished", 1, 0, 1)
    assert (len(shop.requests("POST /refunds")), len(shop.effects("cancellations"))) == (1, 1)


@pytest.mark.parametrize("reply", ["succeeds", "is declined", "asks for a retry"])
def test_a_step_in_flight_is_waited_for_and_never_sent_again(site, shop, reply):
    done(site, ship())
    if reply == "is declined":
        shop.faults.decline("POST /charges")
    elif reply == "asks for a retry":
        shop.faults.answer("POST /charges", 429)
    run = site.agent.start(charge())
    in_flight = work_lease(run.id)
    result = perform(in_flight)
    assert groups(preview(site))[0] == ("Charge order 1042", "in_doubt")
    going = rewind(site)
    give_turns(site)
    assert list(going.states.values()) == ["sending", "queued"]

    work_hand_in(in_flight, result, wants_more=False)
    work(site)
    assert going.standing == ("finished", 1 + (reply == "succeeds"), 0, 0)
    assert (len(shop.requests("POST /charges")), len(shop.effects("cancellations"))) == (1, 1)
    assert len(shop.effects("refunds")) == len(shop.effects("charges"))


@pytest.mark.parametrize("is_stopped", [False, True])
def test_a_step_in_doubt_is_undone_when_it_turns_up_after_the_end(site, shop, is_stopped):
    site.apply(**KEYLESS)
    shop.faults.drop("POST /charges", committed=True)
    run = done(site, charge())
    going = rewind(site)
    work(site)
    assert (going.standing, run.status) == (("finished", 0, 0, 1), "escalated")
    if is_stopped:
        going.stop()

    site.skip("3d")
    found = {"charge_id": shop.effects("charges")[0]["id"]}
    site.support.on(run).do(
        "resolve", "charge", outcome="succeeded", identifiers=found, note="Seen"
    )
    work(site)
    if run.steps.get("undo:charge") == "needs_approval":  # A person typed the identifier.
        site.approve(run, "undo:charge")
        work(site)
    expected = (("stopped", 0, 0, 1), []) if is_stopped else (("finished", 1, 0, 0), ["1042"])
    assert (going.standing, refunded(shop)) == expected


def test_a_step_in_doubt_that_a_person_has_sent_anew_is_not_undone(site, shop):
    site.apply(**KEYLESS)
    shop.faults.drop("POST /charges")
    run = done(site, charge())
    going = rewind(site)
    work(site)
    site.skip("5m")
    site.manager.call("DELETE", f"/pauses/{site.manager.get('/pauses')['items'][0]['id']}")
    site.support.on(run).do("resolve", "charge", outcome="failed", retry=True, note="We want it.")
    work(site)
    assert (len(shop.effects("charges")), refunded(shop)) == (1, [])
    assert (going.standing, run.status) == (("finished", 0, 0, 1), "completed")


def test_a_colleagues_undo_meanwhile_is_the_only_one_and_the_pause_lets_it_through(site, shop):
    one, other = done(site, charge("1")), done(site, charge("2"))
    going = rewind(site)
    site.support.on(one).do("undo", "charge")
    site.work()
    site.support.on(other).do("compensate")
    work(site)
    assert (going.standing, len(shop.requests("POST /refunds"))) == (("finished", 2, 0, 0), 2)
    assert one.status == other.status == "compensated"


def test_rewinds_that_overlap_keep_one_order_and_undo_each_step_once(site, shop):
    older, newer = done(site, charge()), done(site, ship())
    charges = rewind(site, actions=["charge_card"])
    everything = rewind(site)
    give_turns(site)
    charges.stop()
    work(site)
    assert undos_sent(shop) == [record_of(newer, "ship"), record_of(older, "charge")]
    assert (charges.standing, everything.standing) == (("stopped", 1, 0, 0), ("finished", 2, 0, 0))


def test_stop_starts_no_more_even_with_the_pause_lifted_and_it_can_be_rewound_anew(site, shop):
    runs = [done(site, charge(str(order))) for order in range(3)]
    shown = preview(site)
    going = rewind(site, until=shown["until"])
    give_turns(site)
    in_flight = work_lease(runs[0].id)
    assert work_lease(runs[1].id, Capacity(frozenset({"shop"}))) is None  # Its undo is ready.
    assert going.stop()["status"] == going.stop()["status"] == "stopped"
    site.manager.call("DELETE", f"/pauses/{site.manager.get('/pauses')['items'][0]['id']}")
    work_hand_in(in_flight, perform(in_flight), wants_more=True)
    work(site)
    assert (going.standing, refunded(shop)) == (("stopped", 1, 0, 2), ["0"])
    assert [(run.status, run.remaining) for run in runs[1:]] == [("completed", {})] * 2
    assert len(site.manager.get("/events", kind="rewind.stopped")["items"]) == 1

    again = rewind(site, until=shown["until"])
    work(site)
    assert (again.standing, len(shop.requests("POST /refunds"))) == (("finished", 2, 0, 0), 3)
    assert again.stop()["status"] == "finished"


def labelled(site, undo, **changes):
    site.apply(print_label={"effect": "compensable", "undo": undo}, **changes)
    run = done(site, label())
    run.do("claim", "label", claim_id="a")
    run.do("report", "label", claim_id="a", outcome="succeeded")
    return run


NO_APPROVAL = {"rules": [{"name": "forward", "when": "!is_undo", "then": "allow"}]}


def test_the_paused_agent_can_claim_the_undos_that_only_it_can_perform(site):
    by_agent = ACTIONS["print_label"]
    undo = {"action": "void_label", "args": {"order_id": "${args.order_id}"}}
    run = labelled(site, undo, actions={"void_label": by_agent}, **NO_APPROVAL)
    going = rewind(site)
    work(site)
    assert done(site, label("2")).do("claim", "label", claim_id="b", expect=409)
    run.do("claim", "undo:label", claim_id="c")
    run.do("report", "undo:label", claim_id="c", outcome="succeeded")
    work(site)
    assert (going.standing, run.status) == (("finished", 1, 0, 0), "compensated")


def test_approval_applies_where_a_worker_undoes_what_the_agent_says_it_did(site, shop):
    run = labelled(site, {"action": "refund_card", "args": {"charge_id": "ch_1"}}, **NO_APPROVAL)
    assert preview(site)["needs_approval"]["count"] == 1
    rewind(site)
    work(site)
    assert (run.steps["undo:label"], undos_sent(shop)) == ("needs_approval", [])


def test_each_undo_meets_the_catalog_of_its_own_time(site, shop):
    older, _ = done(site, charge()), done(site, ship())
    going = rewind(site)
    give_turns(site)
    site.work()
    site.apply(**asking('action == "refund_card"', "deny"))
    work(site)
    assert (going.standing, refunded(shop)) == (("finished", 1, 0, 1), [])
    assert older.escalations == [("undo_failed", "undo:charge")]


def test_a_run_that_is_erased_or_raises_meanwhile_holds_up_no_other(site, shop, monkeypatch):
    *_, faulty = (done(site, charge(order)) for order in ("1", "ada@example.com", "3"))
    going = rewind(site)
    erase("ada@example.com", "--yes")
    give_turns(site)
    with monkeypatch.context() as patch:
        patch.setattr(rewinding, "undo", None)
        for _ in range(FAULTS_BEFORE_SETTING_ASIDE):
            jobs.look_at_run(str(faulty.id))
    work(site)
    assert list(going.states.values()) == ["queued", "irreversible", "undone"]
    assert faulty.escalations == [("stuck", None)]
    site.operator.on(faulty).do("resume")
    work(site)
    work(site)
    assert (going.standing, refunded(shop)) == (("finished", 2, 0, 1), ["1", "3"])


def test_a_restore_stops_it_since_it_may_have_gone_on_after_the_backup(site, shop):
    done(site, charge())
    going = rewind(site)
    database_restored(COMMAND_LINE)
    for pause in site.manager.get("/pauses")["items"]:
        site.manager.call("DELETE", f"/pauses/{pause['id']}")
    work(site)
    assert (going.standing, undos_sent(shop)) == (("stopped", 0, 0, 1), [])
