"""What people see of things: their pages, search, reviews and previews."""

import html
import re
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from approvals import models
from approvals.notifications.wording import card_of
from approvals.selectors.things import following
from approvals.selectors.things.names import Thing
from approvals.services.overview.figures import figures_catch_up
from oversight.demo.shop.books import DEFAULT_ADDRESS
from tests.pages.visitors import POLL, Visitor
from tests.support.catalogs import ALLOW_ALL, BLIND, charge, email, payout, refund, ship, undo
from tests.things.catalogs import (
    CHANGE_ADDRESS,
    ORDER,
    address,
    done,
    refund_of,
    refunded,
    with_things,
)

PAGE = "/things?name=order:1042"
CHARGE = {"name": "ch_1", "identifier": "charge_id", "connection": "shop"}
LOCK = {"lock": "order ${args.order_id}"}
IGNORES_OFFSETS = {"undo": undo("refund_card", "charge_id")}


def asking_for(action):
    return [{"name": "ask", "when": f'action == "{action}"', "then": "ask"}, ALLOW_ALL]


@pytest.fixture(autouse=True)
def things(site):
    site.apply(**with_things())


def compensate(site, run):
    site.support.on(run).do("compensate", note="Wrong order.")
    site.work()


def story(site, name="order:1042", **query):
    return site.support.get("/things", name=name, **query)


def money(site, *figures, **query):
    (balance,) = story(site, **query)["money"]
    return [balance[name] for name in figures or ("taken", "given_back", "left")]


def things_linked(seen):
    return {html.unescape(link) for link in re.findall(r'href="(/things[^"]*)"', seen.html)}


def test_a_things_page_has_all_that_everyone_did_and_what_is_left(site, viewer):
    site.apply(**with_things(rules=asking_for("refund_order")))
    order = done(site, charge(), requested_by="ada")
    site.approve(site.add_agent("helpdesk").start(refund(amount=2000)), "refund")
    done(site, refund_of("ch_1", 400))
    done(site, charge("11042"))
    assert "Taken $84.00 Given back $24.00 Left $60.00" in viewer.get(PAGE)
    compensate(site, order)

    seen = viewer.get(PAGE)
    assert "4 steps in 3 runs" in seen
    assert "Given back $84.00 Left $0.00" in seen
    assert "Asked for by helpdesk Approved by olga" in seen
    assert "Asked for by shopper for ada" in seen
    assert "Leaves out $24.00: other steps had given that back." in seen
    assert [(it["key"], it["asked_by"], it["approved_by"]) for it in story(site)["items"]] == [
        ("undo:charge", "sam", []),
        ("refund", "shopper", []),
        ("refund", "helpdesk", ["olga"]),
        ("charge", "shopper", []),
    ]
    assert story(site, **CHARGE)["items"] == story(site)["items"]
    assert things_linked(viewer.get(order.path)) == {PAGE}


def test_currencies_are_apart_and_a_payout_is_neither_taken_nor_given_back(site):
    site.apply(**with_things(pay_out={"touches": ORDER}))
    done(site, charge(), refund(amount=500, currency="EUR"), payout(amount=700))
    figures = ("currency", "taken", "given_back", "left", "other")
    assert [[one[name] for name in figures] for one in story(site)["money"]] == [
        ["EUR", 0, 500, None, 0],
        ["USD", 8400, 0, 8400, 700],
    ]


def test_doubt_and_a_persons_word_are_told_apart_from_the_providers(site, shop, viewer):
    site.apply(**with_things(refund_order={**BLIND, "idempotency": None}))
    done(site, charge())
    shop.faults.drop("POST /refunds")
    lost = done(site, refund(amount=2000))
    site.wait("2m")
    assert "Left, as far as is known $84.00" in viewer.get(PAGE)
    assert [(it["run_id"], it["basis"]) for it in story(site)["in_doubt"]] == [
        (lost.id, "possible")
    ]

    site.support.on(lost).do("resolve", "refund", outcome="succeeded", note="I saw it.")
    assert "Only a person says that $20.00 was given back." in viewer.get(PAGE)
    assert money(site, "left", "is_certain") == [6400, True]


def test_the_value_that_stands_follows_updates_and_their_undos(site, shop, support):
    def stands():
        return [one["args"] for one in story(site, "customer:c1")["values"]]

    done(site, address("2 New Road"))
    later = done(site, address("3 Far Lane"))
    assert stands() == [{"address": "3 Far Lane"}]
    assert re.search("Before 2 New Road After 3 Far Lane", support.get(later.path).text)
    preview = support.get(f"{later.path}/steps/address/undo")
    assert "puts back what was there: Address Before 3 Far Lane After 2 New Road" in preview
    support.send(preview.form())
    site.work()
    assert stands() == [{"address": shop.books.customer("c1")["address"]}]
    assert "Address 2 New Road Set today" in support.get("/things?name=customer:c1")


def test_without_touches_an_identifier_is_the_thing(site, support):
    plain = {"touches": None, **IGNORES_OFFSETS}
    site.apply(**with_things(charge_card=plain, refund_charge={"offsets": None}))
    order = done(site, charge())
    naming = done(site, refund_of("ch_1", 400))
    (link,) = things_linked(support.get(order.path))
    assert things_linked(support.get("/search", q="CH_1")) >= {link}
    seen = support.get(link)
    assert seen.links_to(naming.path)
    assert "Other steps moved $4.00" in seen


@pytest.mark.parametrize("order", ["a/../b/", "%2F?x=1&name=y#z", '"><i id=planted>', "é" * 300])
def test_any_name_has_a_page_and_stays_text(site, viewer, order):
    (link,) = things_linked(viewer.get(done(site, charge(order)).path))
    seen = viewer.get(link)
    assert "Taken $84.00" in seen
    assert "<i id" not in seen.html


def test_bad_input_is_named(site, viewer):
    done(site, charge())
    for name in ("", "order:1", "\0", "x" * 5000):
        assert "No step has touched" in viewer.get("/things", name=name, expect=404)
    for cursor in ("x", f"{'9' * 30}.0.{'0' * 32}"):
        assert story(site, cursor=cursor, expect=422)["code"] == "bad_cursor"


def test_pages_miss_nothing_while_steps_arrive_and_cost_the_same(site, viewer, monkeypatch):
    done(site, charge())
    runs = [done(site, refund(amount=1))]
    few = viewer.queries(PAGE)
    runs += [done(site, refund(amount=amount)) for amount in range(2, 5)]
    assert viewer.queries(PAGE) == few
    first = story(site, limit=3)
    done(site, refund(amount=5))
    second = story(site, limit=3, cursor=first["next"])
    listed = [item["run_id"] for item in first["items"] + second["items"]]
    assert (listed[:-1], second["next"]) == ([run.id for run in reversed(runs)], None)

    monkeypatch.setattr(following, "MAX_STEPS_FOLLOWED", 4)
    assert (story(site)["is_whole"], story(site)["money"]) == (False, [])
    assert "The latest 4 steps" in viewer.get(PAGE)


def test_steps_of_erased_runs_do_not_show(site, support):
    order, offset = done(site, charge()), done(site, refund(amount=2000))
    models.Run.objects.filter(id=offset.id).update(erased_at=timezone.now())
    assert [item["run_id"] for item in story(site)["items"]] == [order.id]
    assert "Left $64.00" in support.get(PAGE)
    assert offset.id not in support.get(PAGE).html
    preview = support.get(f"{order.path}/compensate")
    assert "refunds $64.00; $20.00 was refunded today." in preview
    assert offset.id not in preview.html
    models.Run.objects.update(erased_at=timezone.now())
    support.get(PAGE, expect=404)


@pytest.mark.parametrize("secret", ["DE89 3704", "de8"])
def test_a_masked_value_is_neither_shown_in_a_name_nor_confirmed(site, viewer, support, secret):
    touches = ["account:${args.note}", *ORDER]
    site.apply(**with_things(pay_out={"sensitive": ["note"], "touches": touches}))
    run, path = done(site, payout(note=secret)), Thing(f"account:{secret}").path
    assert things_linked(support.get(run.path)) == {path, PAGE}
    assert support.get(path).links_to(run.path)

    assert things_linked(viewer.get(run.path)) == {PAGE}
    assert secret.split()[0] not in viewer.get(PAGE)
    assert viewer.get(path, expect=404).text == viewer.get(f"{path}x", expect=404).text
    assert things_linked(viewer.get("/search", q=f"account:{secret}")) == set()
    site.add_person("val", "viewer").get("/things", name=f"account:{secret}", expect=404)


def test_a_masked_argument_ties_no_steps_together_for_a_viewer(site, viewer, support):
    site.apply(**with_things(refund_card={"sensitive": ["charge_id"]}))
    done(site, charge())
    hidden = done(site, {"action": "refund_card", "args": {"charge_id": "ch_1"}})
    for path in (PAGE, Thing(**CHARGE).path):
        assert support.get(path).links_to(hidden.path)
        assert not viewer.get(path).links_to(hidden.path)


def test_the_old_value_of_a_sensitive_argument_is_masked_too(site, viewer):
    site.apply(**with_things(change_address={"sensitive": ["address"]}))
    run = done(site, address("2 New Road"))
    for path in (run.path, f"{run.path}/steps/address", "/things?name=customer:c1"):
        seen = viewer.get(path)
        assert "Before ••• After •••" in seen
        assert not re.search(f"New Road|{DEFAULT_ADDRESS}", seen.html)


@pytest.mark.parametrize("q", ["1042", "order:1042", "Order #1042", "ch_1"])
def test_search_leads_to_the_thing(site, support, q):
    done(site, charge())
    done(site, charge("11042"))
    assert things_linked(support.get("/search", q=q)) - {Thing(**CHARGE).path} == {PAGE}
    assert "See what stands now order:1042" in support.get("/search", q=q)


def test_search_finds_a_thing_whose_steps_are_older_than_its_touches(site, support):
    site.apply(**with_things(charge_card={"touches": None}))
    done(site, charge("A-7"))
    site.apply(**with_things(charge_card={"touches": ["sale/${args.order_id}"]}))
    assert "See what stands now sale/A-7" in support.get("/search", q="sale/A-7")


def test_an_address_leads_to_the_runs_on_its_orders_and_not_to_other_customers(site, support):
    eve = {"to": "eve@example.com"}
    hers = [done(site, charge(), email()), done(site, refund(amount=100))]
    hers += [done(site, refund_of("ch_1", 200))]
    hers += [done(site, email("7"), email("8", key="other", args=eve)), done(site, ship("7"))]
    others = [done(site, charge("8")), done(site, charge("9"))]
    seen = support.get("/search", q="Ada@example.com")
    assert [run for run in hers + others if seen.links_to(run.path)] == hers
    nav = re.search(r"things-heading.*?</nav>", seen.html, re.S)[0]
    assert set(re.findall(r"name=(order:\d+)", nav)) == {"order:1042", "order:7"}


def test_a_review_shows_related_steps_apart_from_those_that_share_a_lock(site, operator):
    rules = asking_for("refund_order")
    site.apply(**with_things(rules=rules, refund_order=LOCK, pay_out=LOCK, charge_card=LOCK))
    done(site, charge())
    done(site, payout())
    seen = operator.get(f"{done(site, refund(amount=100)).path}/steps/refund")
    related, _, beside = seen.text.partition("On the same thing")[2].partition(
        "Only sharing a lock"
    )
    assert ("Charge order 1042" in related, "Pay out" in related) == (True, False)
    assert ("Charge order 1042" in beside, "Pay out" in beside) == (False, True)


def test_a_hold_is_foreseen_and_its_review_names_the_other_step(site, support, viewer):
    site.apply(**with_things(charge_card=IGNORES_OFFSETS))
    order = done(site, charge())
    offset = site.add_agent("helpdesk").start(refund(amount=2000))
    site.work()
    preview = support.get(f"{order.path}/compensate")
    assert "It will be held for approval. The step refund_order of $20.00" in preview
    support.send(preview.form())
    site.work()
    seen = viewer.get(f"{order.path}/steps/undo:charge")
    assert re.search("Changed since. .* Refund order 1042 Asked for by helpdesk", seen.text)
    assert seen.links_to(f"{offset.path}/steps/refund")


def test_before_and_after_arrive_on_an_open_review(site, shop, operator):
    site.apply(**with_things(rules=asking_for("change_address")))
    run = site.agent.start(address("2 New Road"))
    seen = operator.get(f"{run.path}/steps/address")
    assert "Reading what is there now" in seen
    site.work()
    polled = operator.get("/approvals/updates", headers=POLL, open=seen.value("open"), revision=1)
    assert f"Before {DEFAULT_ADDRESS} After 2 New Road" in polled

    shop.faults.answer("GET /customers/{id}", 503, times=None)
    unread = done(site, address("3 Far Lane", "c2"))
    assert "could not be read" in operator.get(f"{unread.path}/steps/address")


@pytest.mark.parametrize(
    ("zone", "days", "when"),
    [
        ("UTC", 3, "on Monday"),
        ("Asia/Tokyo", 3, "on Tuesday"),
        ("UTC", 1, "yesterday"),
        ("UTC", 7, "on 6 Jan 2031"),
    ],
)
def test_a_preview_says_what_is_left_and_who_refunded_when(site, clock, zone, days, when):
    clock.move_to(datetime(2031, 1, 6, 20, tzinfo=UTC))
    order, offset = done(site, charge()), done(site, refund(amount=2000))
    site.skip(timedelta(days=days))
    models.User.objects.filter(username="sam").update(time_zone=zone)
    for page in ("compensate", "steps/charge/undo"):
        seen = Visitor("sam").get(f"{order.path}/{page}")
        assert f"refunds $64.00; $20.00 was refunded {when} by shopper" in seen
        assert seen.links_to(f"{offset.path}/steps/refund")
    assert "Undo $64.00" in seen


@pytest.mark.parametrize("page", ["compensate", "steps/charge/undo"])
@pytest.mark.parametrize(("amount", "now"), [(2000, "refunds $64.00"), (8400, "Nothing is left")])
def test_a_confirmation_covers_only_the_amount_that_it_showed(
    site, shop, support, page, amount, now
):
    order = done(site, charge())
    opened = support.get(f"{order.path}/{page}")
    done(site, refund(amount=amount))
    again = support.send(opened.form(), note="Wrong order.")
    site.work()
    assert (again.response.status_code, order.steps) == (409, {"charge": "succeeded"})
    assert "so nothing was done." in again
    assert now in again
    support.send(again.form())
    site.work()
    assert (order.steps["charge"], sum(refunded(shop))) == ("compensated", 8400)


def test_retrying_an_undo_shows_what_is_left_now(site, shop, support):
    order = done(site, charge())
    shop.faults.decline("POST /refunds")
    compensate(site, order)
    done(site, refund(amount=2000))
    seen = support.get(f"{order.path}/steps/undo:charge/retry")
    assert "Retry $64.00" in seen
    support.send(seen.form())
    site.work()
    assert refunded(shop) == [2000, 6400]
    assert "made anew, for what is left" in support.get(f"{order.path}/history")


def test_a_rollbacks_preview_takes_its_earlier_undos_as_gone(site, support):
    site.apply(**with_things(change_address={"undo": {**CHANGE_ADDRESS["undo"], "expect": None}}))
    run = done(site, address("2 New Road"), address("3 Far Lane", key="again"))
    assert "will be held" in support.get(f"{run.path}/steps/address/undo")
    assert "will be held" not in support.get(f"{run.path}/compensate")
    compensate(site, run)
    assert run.status == "compensated"


def test_a_preview_says_what_it_waits_for_and_what_shares_a_lock(site, shop, support):
    stays_in_doubt = {"retry": {"backoff": "1m"}, "lookup": None}
    site.apply(**with_things(charge_card=LOCK, pay_out=LOCK, refund_order=stays_in_doubt))
    order = done(site, charge())
    done(site, payout())
    shop.faults.drop("POST /refunds")
    done(site, refund(amount=2000))
    site.support.post("/pauses", action="refund_charge", note="Month end.")
    seen = support.get(f"{order.path}/compensate")
    assert "It will wait: $20.00 is being refunded by shopper" in seen
    assert re.search("It will wait. sam has paused .* Month end", seen.text)
    assert re.search("only share a lock .* Pay out order 1042", seen.text)


def test_an_undo_that_waits_for_an_offset_says_so(site, shop, support):
    site.apply(**with_things(refund_order={"retry": {"backoff": "1m"}, "lookup": None}))
    order = done(site, charge())
    shop.faults.drop("POST /refunds")
    done(site, refund(amount=2000))
    compensate(site, order)
    assert "waits for another step that is giving some of this back" in support.get(order.path)
    site.wait("5m")
    assert "Leaves out $20.00" in support.get(order.path)


def test_an_undo_with_nothing_left_reads_as_no_failure_anywhere(site, shop, manager):
    told = {"event": "step.settled", "channel": "mail", "to": "ops@example.com"}
    site.apply(**with_things(), notify=[told])
    order, offset = done(site, charge()), done(site, refund())
    compensate(site, order)
    figures_catch_up()
    for path in (order.path, f"{order.path}/history", f"{order.path}/steps/undo:charge", PAGE):
        seen = manager.get(path)
        assert "Nothing was left" in seen
        assert not re.search("Cancelled|Undone by|[Ff]ailed", seen.text), seen
    assert order.step("undo:charge")["message"].startswith("Nothing was left of step charge")
    cards = [card_of(one.payload, "") for one in models.Delivery.objects.filter(run=order.id)]
    assert sorted(card.label for card in cards) == ["Nothing was left", "Undone", "Verified"]
    counted = models.Counted.objects.filter(run=order.id).values_list("figure", "outcome")
    assert sorted(counted) == [("ended", "compensated"), ("settled", "compensated")]
    assert money(site) == [8400, 8400, 0]

    shop.reverse("re_1")
    site.support.on(offset).do("check", "refund")
    site.work()
    assert "stands again. $84.00 that another step had given back" in manager.get(order.path)
    assert "stands again" in order.step("charge")["message"]
    assert money(site, "left", "is_certain") == [8400, False]
