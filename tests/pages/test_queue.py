import re

import pytest

from approvals import models
from approvals.views.deciding import queue
from tests.pages.stories import LARGE
from tests.pages.visitors import POLL, Visitor
from tests.support.catalogs import charge, email, payout, refund


def listed(seen):
    return re.findall(r'<strong class="queue-words"><bdi>([^<]*)', seen.html)


def id_of(run):
    return models.Step.objects.filter(run=run.id).earliest("position").id


def selection(*runs):
    return [f"{id_of(run)}:1" for run in runs]


def bulk(decision, items):
    return f"/approvals/bulk?decision={decision}" + "".join(f"&items={item}" for item in items)


def test_the_queue_starts_with_what_i_can_decide_soonest_deadline_first(site, operator):
    urgent = {"name": "urgent", "when": 'action == "refund_order"', "then": "ask", "expires": "1h"}
    site.apply(rules=[LARGE, urgent])
    for step in (charge("1"), charge("2", 500000), refund("3")):
        site.agent.start(step)
    assert listed(operator.get("/approvals")) == ["Refund order 3", "Charge order 1"]
    everything = operator.get("/approvals", show="all")
    assert listed(everything) == ["Refund order 3", "Charge order 2", "Charge order 1"]
    assert "3 waiting $5,168.00" in everything
    assert listed(operator.get("/approvals", show="all", group="finance")) == ["Charge order 2"]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({"action": "refund_order"}, ["Refund order 3"]),
        ({"agent": "other"}, ["Charge order 2"]),
        ({"least": "50,00", "most": "1,000.00"}, ["Charge order 1", "Charge order 2"]),
        ({"least": "US$50.", "most": "$1,500"}, ["Charge order 1", "Charge order 2"]),
        ({"most": "84"}, ["Charge order 1", "Refund order 3"]),
    ],
)
def test_filters_narrow_the_queue_and_amounts_are_in_major_units(site, operator, query, found):
    site.agent.start(charge("1"))
    site.add_agent("other").start(charge("2", 900, currency="JPY"))
    site.agent.start(refund("3", 500))
    site.agent.start(email())
    assert listed(operator.get("/approvals", **query)) == found


def test_an_empty_queue_differs_from_an_empty_filter(site, operator):
    assert "The queue is empty" in operator.get("/approvals")
    site.agent.start(charge(), requested_by="olga")
    assert "Nothing waits for you" in operator.get("/approvals")
    assert "Nothing matches these filters" in operator.get("/approvals", agent="gone")
    assert "Type an amount" in operator.get("/approvals", least="lots")
    assert "Null characters" in operator.get("/approvals", agent="\0", item="nonsense")


def test_after_a_decision_its_outcome_stays_in_view_and_the_next_request_opens(site, operator):
    _, second, third = (site.agent.start(charge(order)) for order in "123")
    back = operator.get("/approvals", item=id_of(second), agent="shopper").value("back")
    seen = operator.post(
        f"{second.path}/steps/charge/decide", decision="approve", revision=1, back=back
    )
    assert "Approved by olga: Charge order 2, $84.00 Ready" in seen
    assert (seen.value("open"), seen.value("agent")) == (str(id_of(third)), "shopper")
    site.work()
    assert "Verified" in operator.get("/approvals/updates", decided=id_of(second), headers=POLL)


def test_updates_tell_of_arrivals_onlookers_edits_and_decisions(site, operator, manager):
    run = site.agent.start(charge())

    def news():
        page = {"shown": id_of(run), "open": id_of(run), "revision": 1}
        return operator.get("/approvals/updates", headers=POLL, **page)

    manager.get(f"{run.path}/steps/charge")
    site.agent.start(charge("2"))
    assert "1 new" in news()
    assert "mia also has this open" in news()
    site.skip("20s")
    assert "has this open" not in news()
    site.manager.on(run).do("edit", "charge", args=charge(amount=1)["args"], revision=1)
    assert "This step has changed: mia edited it." in news()
    site.manager.on(run).reject("charge")
    assert "mia has already rejected this" in news()
    assert "Rejected by mia" in news()


def test_the_queue_works_while_redis_is_away(site, operator, settings, tmp_path):
    site.agent.start(charge())
    settings.REDIS_URL = f"unix://{tmp_path}/none"
    assert listed(operator.get("/approvals")) == ["Charge order 1042"]


def test_bulk_approval_shows_totals_then_a_result_for_each(site, shop, operator):
    steps = charge("1"), charge("2", 1600), refund("3", 500, currency="EUR"), charge("4")
    runs = [site.agent.start(step) for step in steps]
    items = selection(*runs)
    asked = operator.get(bulk("approve", items))
    assert "Approve 4 requests? " in asked
    assert "Total in EUR €5.00 Total in USD $184.00" in asked
    assert "1 of these cannot be undone" in asked

    site.manager.on(runs[2]).reject("refund")
    site.manager.on(runs[3]).do("edit", "charge", args=charge("4", 99900)["args"], revision=1)
    done = operator.post(bulk("approve", items), decision="approve", confirmed=items)
    assert "You approved 2 of 4 requests Total in USD $100.00" in done
    assert "Not decided. mia has already rejected this." in done
    assert "Not decided. This step has changed" in done
    site.work()
    assert sorted(one["order_id"] for one in shop.effects("charges")) == ["1", "2"]


def test_bulk_decides_only_what_was_confirmed_and_rejecting_takes_a_reason(site, operator, support):
    runs = [site.agent.start(charge(order)) for order in "12"]
    items = selection(*runs)
    path, given = bulk("reject", items), {"decision": "reject", "confirmed": items[:1]}
    support.post(path, **given, note="No", expect=403)
    assert "Choose or write a reason" in operator.post(path, **given, expect=422)
    operator.post(path, **given, reason="This is against policy.")
    assert [run.steps["charge"] for run in runs] == ["rejected", "needs_approval"]
    assert "Select one or more" in operator.get(bulk("reject", ["nonsense"]))


def test_an_amount_is_compared_in_the_major_units_of_its_own_currency(site, operator):
    for currency, amount in {"USD": 500, "JPY": 5, "KWD": 5000, "EUR": 5}.items():
        args = {"order_id": currency, "amount": amount, "currency": currency}
        site.agent.start({"action": "charge_card", "args": args})
    found = listed(operator.get("/approvals", least="5", most="5"))
    assert sorted(found) == ["Charge order JPY", "Charge order KWD", "Charge order USD"]


def test_rows_and_totals_follow_a_colleagues_edit(site, operator):
    run = site.agent.start(charge(amount=20900))
    site.manager.on(run).do("edit", "charge", args=charge(amount=99900)["args"], revision=1)
    news = operator.get("/approvals/updates", shown=id_of(run), headers=POLL)
    assert "1 waiting $999.00" in news
    opened = operator.get("/approvals", item=id_of(run), headers={"HX-Trigger": "pane"})
    for seen in (news, opened):
        assert "Charge order 1042 $999.00 shopper" in seen
        assert f'data-selects="{id_of(run)}:2"' in seen.html


def test_an_emptied_page_gives_way_to_the_first(site, operator, monkeypatch):
    monkeypatch.setattr(queue, "ROWS_PER_PAGE", 1)
    _, last = (site.agent.start(charge(order)) for order in "12")
    cursor = operator.get("/approvals").response.context["page"].next
    back = operator.get("/approvals", cursor=cursor).value("back")
    seen = operator.post(
        f"{last.path}/steps/charge/decide", decision="approve", revision=1, back=back
    )
    assert listed(seen) == ["Charge order 1"]
    assert "Approved by olga: Charge order 2" in seen


def test_bulk_says_which_requests_need_a_second_person(site):
    site.apply(rules=[LARGE])
    site.add_person("fay", "operator", groups=["finance"])
    items = selection(site.agent.start(charge("1", 500000)), site.agent.start(charge("2")))
    fay = Visitor("fay")
    asked = fay.get(bulk("approve", items))
    assert "1 of these will still wait for another person" in asked
    assert asked.text.count("Needs 1 more approval after yours") == 1
    assert asked.text.index("Needs 1 more") < asked.text.index("Charge order 2")
    done = fay.post(bulk("approve", items), decision="approve", confirmed=items)
    assert "1 of these still waits for another person" in done
    assert fay.get(done.response.redirect_chain[-1][0]).text == done.text


@pytest.mark.parametrize("approver", ["operator", "manager"])
def test_a_withdrawn_payout_is_never_reported_as_approved(site, operator, approver):
    run = site.agent.start(payout())
    items = selection(run)
    getattr(site, approver).on(run).approve("payout")
    site.support.on(run).do("cancel", "payout", note="Wrong supplier.")
    done = operator.post(bulk("approve", items), decision="approve", confirmed=items, note="Mine")
    assert "You approved 0 of 1" in done
    assert "Mine" in done
    single = operator.post(f"{run.path}/steps/payout/decide", decision="approve", revision=1)
    assert "Your decision was not recorded" in single
    for seen in (done, single, operator.get(bulk("approve", items))):
        assert "no longer waits: cancelled. Withdrawn by sam. Wrong supplier." in seen
    row = operator.get("/approvals/updates", shown=id_of(run), decided=id_of(run), headers=POLL)
    assert "approved by" not in (done.text + row.text).lower()


def test_bulk_takes_at_most_a_hundred(site, operator):
    assert "at most 100" in operator.get(
        bulk("approve", selection(site.agent.start(charge())) * 101)
    )
