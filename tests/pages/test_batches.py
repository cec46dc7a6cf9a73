"""A batch in the console: one card, one page, one decision, and remedies for many steps."""

import csv
import io
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from approvals import models
from approvals.selectors.runs import snapshots
from approvals.selectors.runs.states import read_run
from approvals.views.presenting.batches import ShownBatch
from approvals.views.presenting.offers import run_offers
from tests.batches.helpers import ROOMY, charges, counts, decide, paid, payouts
from tests.pages.visitors import POLL, Visitor
from tests.support.catalogs import ALLOW_ALL, BLIND, TEXT, charge, email, payout

WITH_IBAN = {"args": {"properties": {"iban": TEXT}}}


def start(site, steps, **body):
    return site.agent.start(*steps, batch=True, title="March payouts", **body)


def id_of(run, key):
    return str(models.Step.objects.get(run=run.id, key=key).id)


def leave_out(visitor, run, *keys):
    for key in keys:
        visitor.send(visitor.get(run.path).form("/leave-out"), leave_out=id_of(run, key))


def listed(page):
    return re.findall(r'row-title" href="[^"]*/steps/([^"]+)"', page.html)


def badge(page, name):
    link = re.search(rf'(?s)href="/{name}".*?</a>', page.html)[0]
    return re.sub(r"<[^>]*>", " ", link.partition(">")[2]).split()


def to(iban, order, amount=1000):
    step = payout(order, amount, key=order)
    return step | {"args": step["args"] | {"iban": iban}}


@pytest.fixture
def troubled(site, shop):
    """p0 and p1 have failed, p2 was paid and p3 was not but neither is known, and p4 is paid."""
    site.apply(rules=[ALLOW_ALL], pay_out=BLIND)
    for order in ("o0", "o1"):
        shop.faults.decline("POST /payouts", order_id=order)
    shop.faults.drop("POST /payouts", committed=True, order_id="o2")
    shop.faults.drop("POST /payouts", committed=False, order_id="o3")
    run = start(site, payouts(5))
    site.wait("1s")
    assert counts(run) == {"failed": 2, "unknown": 2, "succeeded": 1}
    return run


def test_a_batch_is_one_card_in_the_queue(site, operator, manager):
    run = start(site, [*payouts(4), payout("big", 90000)])
    site.agent.start(charge())
    page = operator.get("/approvals")
    assert "2 waiting $1,024.00" in page
    assert "Batch: 5 steps waiting" in page
    assert page.links_to(run.path)
    assert page.html.count('type="checkbox" name="items"') == 1
    assert "2" in badge(page, "approvals")
    assert "Batch: 1 step waiting" in operator.get("/approvals", least="500")
    assert "Batch:" not in operator.get("/approvals", action="charge_card")
    assert "Need approval 2 1 of them a batch" in manager.get("/overview")
    assert len(site.operator.get("/approvals")["items"]) == 6


def test_the_queue_tells_of_a_batch_that_comes_or_goes(site, operator):
    run = start(site, payouts(2))
    assert "1 new" in operator.get("/approvals/updates", headers=POLL, shown="", batches="")
    decide(site.manager, run)
    page = operator.get("/approvals/updates", headers=POLL, shown="", batches=run.id)
    assert "Nothing of this batch waits here any more" in page


def test_the_pages_never_load_the_batch(site, operator, troubled, monkeypatch):
    monkeypatch.setattr(snapshots, "_fetch", None)
    monkeypatch.setattr(snapshots, "_whole_run_parser", None)
    for path in (troubled.path, f"{troubled.path}/compensate", "/escalations", "/work"):
        assert "March payouts" in operator.get(path)


def test_the_table_is_sorted_filtered_paged_and_exported(site, operator):
    site.apply(**ROOMY)
    steps = [payout(f"o{n}", 100 * (n + 1), key=f"p{n}") for n in range(52)]
    run = start(site, [*steps, payout("=cmd", 150, currency="EUR")], task="bulk")
    page = operator.get(run.path)
    assert "53 steps €1.50 $1,378.00" in page
    assert listed(page)[:2] == ["p51", "p50"]
    assert listed(operator.get(run.path, page=2)) == ["p1", "payout", "p0"]
    assert listed(operator.get(run.path, sort="amount", least="51")) == ["p50", "p51"]
    assert listed(operator.get(run.path, q="O17")) == ["p17"]
    assert "Nothing matches" in operator.get(run.path, q="%")
    assert listed(operator.get(run.path, sort="args", page="x")) == []
    exported = b"".join(operator.client.get(run.path, {"export": "csv", "most": "2"}))
    rows = list(csv.DictReader(io.StringIO(exported.decode("utf-8-sig"))))
    assert [row["step_key"] for row in rows] == ["p0", "p1", "payout"]


def test_a_viewer_cannot_search_for_what_is_masked(site, viewer, operator):
    site.apply(pay_out=WITH_IBAN | {"sensitive": ["iban"]})
    run = start(site, [to("DE44500105", "a"), to("FR7630006", "b")])
    assert "DE44500105" not in viewer.get(run.path).html
    assert listed(viewer.get(run.path, q="DE445")) == []
    assert listed(viewer.get(run.path, show="new")) == []
    assert listed(operator.get(run.path, q="DE445")) == ["a"]


def test_new_recipients_and_lookalikes_say_what_was_compared(site, shop, operator):
    site.apply(pay_out=WITH_IBAN)
    site.approve(site.agent.start(to("DE1", "paid")), "paid")
    site.agent.start(to("DE2", "asked"))
    run = start(site, [to("DE1", "a"), to("DE2", "b"), to("DE3", "c", 5), to("DE3", "d", 5)])
    compared = operator.get(f"{run.path}/compared")
    assert "New recipients 3" in compared
    assert "compared by the argument iban" in compared
    assert listed(operator.get(run.path, show="new")) == ["b", "c", "d"]
    assert operator.get(run.path).html.count("New recipient<") == 3
    assert listed(operator.get(run.path, show="duplicate")) == ["c", "d"]
    assert "New recipients 4" in operator.get(f"{run.path}/compared", by="order_id")


def test_addresses_and_touched_things_are_recipients_too(site, operator):
    site.apply(pay_out=WITH_IBAN | {"touches": ["payee:${args.iban}", "order:${args.order_id}"]})
    earlier = site.agent.start(to("DE1", "paid"), email("0"))
    site.approve(earlier, "paid", "email")
    mails = [email("1", key="e1"), email("2", key="e2", args={"to": "bo@example.com"})]
    run = start(site, [to("DE1", "a"), to("DE2", "b"), *mails])
    assert listed(operator.get(run.path, show="new", by="@touches")) == ["b", "e2"]
    assert "compared by the argument iban" in operator.get(f"{run.path}/compared")


def test_what_is_left_out_outlasts_an_edit_and_a_stale_form(site, shop, operator):
    run = start(site, payouts(5))
    leave_out(operator, run, "p0", "p1")
    page = operator.get(f"{run.path}/approve")
    assert "Approve 3 steps ($30.00)?" in page
    assert "Left out by you: 2 steps ($20.00)" in page
    assert "Approve 5 steps" in Visitor("mia").get(f"{run.path}/approve")

    args = payout("o4", 2500)["args"]
    site.manager.on(run).do("edit", "p4", args=args, revision=run.step("p4")["revision"])
    page = operator.send(page.form(), note="Checked.")
    assert "nothing was done" in page
    assert "Approve 3 steps ($45.00)?" in page
    assert counts(run) == {"needs_approval": 5}
    assert "You approved 3 steps ($45.00). Left out: 2." in operator.send(page.form())
    site.work()
    assert paid(shop) == ["o2", "o3", "o4"]

    operator.send(operator.get(run.path).form("/leave-out"), put_back="all")
    form = operator.get(f"{run.path}/reject").form()
    assert operator.send(form).response.status_code == 422
    assert "You rejected 2 steps" in operator.send(form, note="Not due.")
    assert run.status == "completed"


def test_leaving_out_what_matches_covers_whole_items_and_outdates_an_open_form(site, operator):
    run = start(site, [*payouts(2), payout("big", 90000), email(after=["payout"])])
    early = operator.get(f"{run.path}/approve")
    assert "1 later step" in early
    form = operator.get(run.path, least="500").form("/leave-out")
    assert "Left out 1 item." in operator.send(form, leave_out="all")
    assert "nothing was done" in operator.send(early.form())
    operator.post(f"{run.path}/approve")
    assert (run.steps["payout"], run.steps["email"]) == ("needs_approval", "waiting")


def test_the_confirmation_says_what_it_passes_over(site, operator):
    large = {"name": "large", "when": "args.amount > 50000", "then": "ask"}
    site.apply(rules=[large | {"approvers": {"group": "finance"}}])
    site.approve(site.agent.start(payout("o0", 1000)), "payout")
    run = start(site, [*payouts(3), payout("big", 90000)])
    assert listed(operator.get(run.path, show="others")) == ["payout"]
    assert listed(operator.get(run.path, show="singly")) == ["p0"]
    page = operator.get(f"{run.path}/approve")
    assert "Approve 2 steps ($20.00)?" in page
    assert "1 step ($900.00). Only members of finance" in page
    assert "1 step ($10.00). Held for a closer look" in page
    assert "Passed over: 2." in operator.send(page.form())


def test_several_approvers_own_requests_and_fresh_sign_ins(site, operator, manager):
    rule = {"name": "two", "then": "ask", "approvers": {"count": 2}, "fresh_sign_in": "5m"}
    site.apply(rules=[rule])
    run = start(site, payouts(2), requested_by="mia")
    assert "You requested this run" in manager.get(run.path)
    assert "nothing for you to approve" in manager.get(f"{run.path}/approve")
    site.skip("6m")
    assert "Sign in again" in operator.get(f"{run.path}/approve")
    operator = Visitor("olga")
    page = operator.get(f"{run.path}/approve")
    assert "2 steps ($20.00) will still need another approval" in page
    page = operator.send(page.form())
    assert "Approved by olga" in page
    assert "Too few people can approve this" in page


def test_a_large_batch_needs_a_manager_and_says_when_it_goes(site, operator, manager):
    due = timezone.now() + timedelta(days=30)
    steps = [one | {"not_before": due.isoformat()} for one in payouts(3)]
    run = start(site, steps, budget={"steps": 2})
    for path in (run.path, f"{run.path}/steps/p0"):
        page = operator.get(path)
        assert "from a manager" in page
        assert "role:manager" not in page
    assert "Only a manager can approve" in operator.get(f"{run.path}/approve")
    page = manager.get(f"{run.path}/approve")
    assert "raises the budget" in page
    assert f"3 steps are scheduled, for {due.day} {due:%b %Y}" in page
    assert "3 steps are scheduled" in manager.send(page.form())


def test_open_items_are_one_entry_in_each_list(troubled, support):
    page = support.get("/work")
    assert "Open: 4 steps ($40.00)" in page
    assert "1" in badge(page, "work")
    assert "Pay out order" not in page
    assert "March payouts" in support.get("/work", kind="failed")
    assert "March payouts" not in support.get("/work", kind="partial")
    assert "A batch of 5 steps ($50.00). Open: 4" in support.get("/escalations")
    found = support.get("/search", q="o4")
    assert found.links_to(troubled.path)
    assert "Pay out order o4" in found
    assert "Pay out order o3" not in found
    assert "It did not take effect" in support.get(f"{troubled.path}/steps/p0")
    assert "Pay out order o0" in support.get(f"{troubled.path}/history")


def test_a_remedy_covers_only_what_was_shown(site, shop, troubled, support):
    page = support.get(f"{troubled.path}/remedy", remedy="retry", all="yes")
    assert "Retry 2 steps ($20.00)?" in page
    assert "2 steps ($20.00). This step may have happened" in page
    shop.faults.decline("POST /payouts", order_id="o0")
    site.manager.on(troubled).do("retry", "p0")
    site.work()
    done = support.send(page.form())
    assert "Retrying 1 step ($10.00)" in done
    assert "Being retried: 1" in done
    assert "p0: It has changed since you saw it." in done
    site.work()
    assert (troubled.steps["p0"], troubled.steps["p1"]) == ("failed", "succeeded")


def test_it_did_not_happen_keeps_its_warnings(site, shop, troubled, support):
    def resolving():
        return support.get(f"{troubled.path}/remedy", remedy="resolve", items=id_of(troubled, "p3"))

    page = resolving()
    assert "may still be on its way" in page
    assert "this may duplicate it" in page
    assert "Nothing was done" in support.send(page.form(), outcome="failed", note="Not there.")
    site.wait("5m")
    refused = support.send(resolving().form(), outcome="succeeded", retry="on", note="There.")
    assert "Only a step that did not happen" in refused
    support.send(resolving().form(), outcome="failed", note="Not there.")
    page = support.get(f"{troubled.path}/remedy", remedy="retry", all="yes")
    assert "This may duplicate 1 step ($10.00)." in page


def test_the_api_works_on_many_steps(site, shop, troubled):
    staff = site.support.on(troubled)
    assert staff.do("remedy", remedy="clear", status="open", expect=422)["field"] == "note"
    assert (
        staff.do("remedy", remedy="retry", steps=["p0", "x"], expect=422)["code"] == "unknown_step"
    )
    assert staff.do("remedy", remedy="retry", expect=422)["field"] == "steps"
    seen = staff.do("remedy", remedy="retry", status="open", dry_run=True)
    assert (seen["steps"], counts(troubled)["failed"]) == (["p0", "p1"], 2)
    assert [one["key"] for one in seen["passed_over"]] == ["p2", "p3"]
    assert staff.do("remedy", remedy="retry", shown=seen["shown"])["steps"] == ["p0", "p1"]
    again = staff.do("remedy", remedy="retry", shown=seen["shown"])
    assert (again["steps"], len(again["passed_over"])) == ([], 2)
    checked = staff.do("remedy", remedy="check", status="unknown")
    assert {one["code"] for one in checked["passed_over"]} == {"not_observable"}

    site.wait("5m")
    staff.do("remedy", remedy="resolve", steps=["p2"], outcome="succeeded", note="Seen.")
    resent = staff.do(
        "remedy", remedy="resolve", status="unknown", outcome="failed", retry=True, note="Absent."
    )
    assert resent["may_duplicate"] == ["p3"]
    site.work()
    assert paid(shop) == ["o0", "o1", "o2", "o3", "o4"]


def test_a_halted_batch_is_resumed_from_its_page(site, shop, operator):
    site.apply(rules=[ALLOW_ALL])
    shop.faults.decline("POST /payouts", times=2)
    run = start(site, payouts(9), halt_after=2)
    site.work()
    for path in (run.path, "/escalations"):
        page = operator.get(path)
        assert "Too many open items" in page
        assert f"{run.path}/resume" in page.html
    operator.post(f"{run.path}/resume")
    site.work()
    operator.send(
        operator.get(f"{run.path}/remedy", remedy="clear", all="yes").form(), note="By cheque."
    )
    assert (run.status, len(paid(shop))) == ("completed", 7)


def test_compensating_shows_its_progress_and_retries_failed_undos(site, shop, manager):
    def offers_agree():
        mia = models.User.objects.get(username="mia").as_actor(None)
        from_rows = ShownBatch(models.Run.objects.get(id=run.id), mia).offers
        return list(from_rows) == list(run_offers(mia, read_run(run.id, mia)[0]))

    run = start(site, [*charges(3), payout()])
    assert offers_agree()
    decide(site.operator, run)
    site.work()
    assert offers_agree()
    shop.faults.decline("POST /refunds", order_id="o1")
    page = manager.get(f"{run.path}/compensate")
    assert "Undone: 3 steps ($30.00)." in page
    assert "Cannot be undone: 1 step ($84.00)." in page
    manager.send(page.form())
    assert offers_agree()
    site.work()
    assert offers_agree()
    assert "Undos 3 of 3 settled Succeeded 2" in manager.get(run.path)
    assert "Skipped: 1 step ($10.00)." in manager.get(f"{run.path}/compensate")
    page = manager.get(f"{run.path}/remedy", remedy="retry", all="yes")
    assert "Retrying 1 step" in manager.send(page.form())
    site.work()
    assert paid(shop, "refunds") == ["o0", "o1", "o2"]
    assert offers_agree()


def test_checking_asks_the_provider_and_sends_nothing(site, shop, support):
    site.apply(rules=[ALLOW_ALL])
    shop.faults.decline("POST /payouts", order_id="o0")
    shop.faults.drop("POST /payouts", committed=False, order_id="o1")
    run = start(site, payouts(3))
    site.wait("15m")
    page = support.get(f"{run.path}/remedy", remedy="check", all="yes")
    assert "Its outcome is known." in page
    assert "Asking the provider about 1 step ($10.00)." in support.send(page.form())
    site.work()
    assert models.Event.objects.filter(kind="step.check_requested").count() == 1
    assert paid(shop) == ["o2"]
