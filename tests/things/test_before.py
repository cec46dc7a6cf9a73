"""An undo puts back what its step replaced, unless that has changed since."""

import pytest

from approvals.models import Delivery
from approvals.workers.calls import perform
from oversight.demo.shop.books import DEFAULT_ADDRESS
from tests.support.catalogs import ALLOW_ALL, email
from tests.support.work import work_hand_in, work_lease
from tests.things.catalogs import CHANGE_ADDRESS, address, done, holds, with_things

READ = "GET /customers/{id}"
WITHOUT_EXPECT = {"undo": {**CHANGE_ADDRESS["undo"], "expect": None}}


@pytest.fixture(autouse=True)
def things(site):
    site.apply(**with_things())


def lives_at(shop):
    return shop.books.customer("c1")["address"]


def change_at_the_shop(shop, street):
    shop.books.add("address_changes", {"customer_id": "c1", "address": street})


def undo(site, run):
    site.support.on(run).do("undo", "address", note="Wrong customer.")
    site.work()


def test_an_undo_restores_what_was_there_just_before(site, shop):
    site.apply(**with_things(rules=[{"name": "all", "when": "!is_undo", "then": "ask"}]))
    run = done(site, address("2 New Road"))
    assert run.step("address")["before"]["saw"]["address"] == DEFAULT_ADDRESS
    change_at_the_shop(shop, "7 Mill Lane")
    site.approve(run, "address")
    assert lives_at(shop) == "2 New Road"
    undo(site, run)
    assert (run.status, lives_at(shop)) == ("compensated", "7 Mill Lane")


def test_a_step_whose_before_cannot_be_read_is_not_sent(site, shop):
    shop.faults.answer(READ, 503, times=None)
    run = done(site, address("2 New Road"))
    site.wait("6m")
    assert (run.escalations, lives_at(shop)) == ([("blocked", "address")], DEFAULT_ADDRESS)
    shop.faults.clear()
    site.wait("10s")
    assert (run.status, lives_at(shop)) == ("completed", "2 New Road")


@pytest.mark.parametrize(
    "reply", [{"status": 404}, {"status": 200, "body": {"address": "x" * 70_000}}]
)
def test_a_step_fails_if_there_is_nothing_that_could_be_put_back(site, shop, reply):
    shop.faults.answer(READ, **reply)
    run = done(site, address("2 New Road"))
    assert (run.steps["address"], lives_at(shop)) == ("failed", DEFAULT_ADDRESS)


def test_a_change_at_the_provider_holds_the_undo_and_each_further_one_asks_again(site, shop):
    run = done(site, address("2 New Road"))
    change_at_the_shop(shop, "7 Mill Lane")
    undo(site, run)
    (hold,) = run.step("undo:address")["holds"]
    assert (hold["kind"], "7 Mill Lane" in hold["reason"]) == ("changed_since", True)
    change_at_the_shop(shop, "9 High Street")
    site.approve(run, "undo:address")
    assert (run.steps["undo:address"], lives_at(shop)) == ("needs_approval", "9 High Street")
    site.approve(run, "undo:address")
    assert lives_at(shop) == DEFAULT_ADDRESS


def test_a_reviewer_who_is_asked_anyway_sees_the_change_at_once(site, shop):
    site.apply(**with_things(rules=[{"name": "u", "when": "is_undo", "then": "ask"}, ALLOW_ALL]))
    run = done(site, address("2 New Road"))
    change_at_the_shop(shop, "7 Mill Lane")
    undo(site, run)
    assert holds(run, "undo:address") == ["rule", "changed_since"]
    site.approve(run, "undo:address")
    assert lives_at(shop) == DEFAULT_ADDRESS


def test_an_expect_that_cannot_be_read_holds_the_undo(site, shop):
    run = done(site, address("2 New Road"))
    shop.faults.answer(READ, 503, times=None)
    undo(site, run)
    assert "cannot be checked" in run.step("undo:address")["holds"][0]["reason"]
    assert lives_at(shop) == "2 New Road"


def test_a_later_update_holds_the_undo_until_it_is_undone_itself(site, shop):
    site.apply(**with_things(change_address={"touches": None}))
    first, second = done(site, address("2 New Road")), done(site, address("3 Far Road"))
    third = done(site, address("3 Far Road"))
    undo(site, second)  # `expect` holds, since the third set the same.
    assert holds(second, "undo:address") == ["changed_since"]
    undo(site, third)
    site.approve(second, "undo:address")
    undo(site, first)
    assert (first.status, lives_at(shop)) == ("compensated", DEFAULT_ADDRESS)


@pytest.mark.parametrize(("keys", "held"), [({}, []), (WITHOUT_EXPECT, ["changed_since"])])
def test_without_expect_any_later_related_step_holds_the_undo(site, shop, keys, held):
    about_customer = {"touches": ["customer:${args.order_id}"]}
    site.apply(**with_things(change_address=keys, send_email=about_customer))
    run = done(site, address("2 New Road"))
    done(site, email("c1"))
    undo(site, run)
    assert holds(run, "undo:address") == held


def test_before_is_read_again_if_another_update_went_meanwhile(site, shop):
    pause = site.support.post("/pauses", agent="shopper")
    earlier = done(site, address("2 New Road"))
    later = site.add_agent("other").start(address("3 Far Road"))
    reading = work_lease(later.id)
    seen = perform(reading)
    site.manager.call("DELETE", f"/pauses/{pause['id']}")
    site.look(earlier.id)
    work_hand_in(reading, seen, wants_more=False)
    site.wait("1m")
    site.support.on(later).do("undo", "address", note="Wrong customer.")
    site.work()
    assert lives_at(shop) == "2 New Road"


def test_an_update_is_sent_again_after_another_run_has_touched_the_thing(site, shop):
    site.apply(**with_things(send_email={"touches": ["customer:${args.order_id}"]}))
    run = site.agent.start()
    run.add(address("2 New Road"))
    site.work()
    assert run.add(address("2 New Road", key="again"))["replayed"]
    done(site, email("c1"))
    assert "another run has sent send_email" in run.add(address("2 New Road"))["message"]
    assert not run.add(address("2 New Road", key="third"))["replayed"]


def test_what_the_provider_has_now_is_as_sensitive_as_the_argument(site, shop):
    tell = {"event": "approval.requested", "channel": "mail", "to": {"role": "manager"}}
    site.apply(**with_things(change_address={"sensitive": ["address"]}), notify=[tell])
    run = done(site, address("2 New Road"))
    change_at_the_shop(shop, "7 Mill Lane")
    undo(site, run)
    assert "Mill Lane" in str(site.support.get(f"{run.path}/events"))
    events = site.add_person("vic", "viewer").get(f"{run.path}/events")
    for told in (str(events), str(list(Delivery.objects.values()))):
        assert "has changed since" in told
        assert "Mill Lane" not in told
