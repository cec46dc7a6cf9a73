"""Pages, the audit log, exports, notifications and `message` say only what is known."""

import re
from decimal import Decimal

import pytest

from approvals import models
from approvals.selectors.audit.log import basis_in
from approvals.services.overview.figures import figures_catch_up
from approvals.views.presenting.events import SENTENCES
from oversight.paths import CHECKOUT
from tests.audit.test_log import download, rows_of
from tests.notifications.channels import mail
from tests.support.catalogs import ALLOW_ALL, BLIND, charge, payout, refund, ticket

NOT_THERE = {"outcome": "failed", "note": "Not on the statement."}
THERE = {"outcome": "succeeded", "note": "On the statement."}
UNSEEN = BLIND | {"idempotency": None}


@pytest.fixture
def told(post):
    """Every action goes unasked, and each outcome is mailed."""

    def apply(**changes):
        entries = [mail(event, ["desk@example.com"]) for event in ("step.settled", "run.ended")]
        post.notify(*entries, rules=[ALLOW_ALL], **changes)

    return apply


def exported(visitor, path, **query):
    return rows_of(b"".join(visitor.client.get(path, {"export": "csv", **query})).decode())


def mailed(post):
    post.wait("2m")
    return " ".join(f"{one['subject']} {one['text']}" for one in post.site.shop.mailbox)


def lost_payout(site, shop):
    shop.faults.drop("POST /payouts")
    run = site.support.on(site.agent.start(payout()))
    site.wait("2m")
    return run


def test_a_paid_retry_is_said_to_be_paid_and_perhaps_twice(site, shop, support, post, told):
    told(pay_out=BLIND)
    run = lost_payout(site, shop)
    run.do("resolve", "payout", **NOT_THERE, retry=True)
    site.work()
    assert [one["status"] for one in shop.effects("payouts")] == ["paid"]
    twice = "The first request may have taken effect too, which would be a duplicate."
    (row,) = exported(support, "/work")
    pages = [support.get(path).text for path in ("/work", run.path, f"{run.path}/steps/payout")]
    for text in (*pages, row["known"]):
        assert f"The retry took effect. {twice}" in text
        assert "not to have happened" not in text
    assert "Possible duplicate" in pages[0]
    assert twice in run.step("payout")["message"]
    assert twice in mailed(post)


def test_a_possible_duplicate_has_a_figure_until_it_is_cleared(site, shop, support, told):
    told(pay_out=BLIND)
    run = lost_payout(site, shop)
    run.do("resolve", "payout", **NOT_THERE, retry=True)
    site.work()
    figures_catch_up()
    assert re.search(r"USD \$84.00 .* Possible duplicate \$84.00", support.get("/overview").text)
    rows = exported(support, "/overview/open", outcome="doubled")
    assert [row["amount"] for row in rows] == ["84.00"]
    run.do("clear", "payout", note="Paid once.")
    figures_catch_up()
    assert "Possible duplicate" not in support.get("/overview")


def test_a_declined_retry_says_nothing_of_the_first_request(site, shop, support, post, told):
    told(pay_out=BLIND)
    shop.faults.drop("POST /payouts", committed=True)
    run = site.support.on(site.agent.start(payout()))
    site.wait("2m")
    shop.faults.decline("POST /payouts")
    run.do("resolve", "payout", **NOT_THERE, retry=True)
    site.work()
    assert [one["status"] for one in shop.effects("payouts")] == ["paid"]
    pages = (support.get("/work"), support.get(run.path))
    for text in (*pages, run.step("payout")["message"], mailed(post)):
        assert "The provider refused only the retry. The first request may have" in text


def test_a_persons_no_is_not_told_as_a_fact(site, shop, support, post, told):
    told(pay_out=BLIND)
    run = lost_payout(site, shop)
    assert "Checked" not in support.get("/work")
    assert run.do("resolve", "payout", **NOT_THERE)["basis"] == "person"
    site.work()
    figures_catch_up()
    paths = ("/work", "/runs", "/audit", run.path, f"{run.path}/history")
    texts = {path: support.get(path).text for path in (*paths, f"{run.path}/steps/payout")}
    for text in (*texts.values(), mailed(post)):
        assert not re.search(r"did not take effect|Undone|Checked", text), text
    assert "A person says that it did not happen" in texts[f"{run.path}/steps/payout"]
    assert all("Ended in doubt" in text for text in (texts["/runs"], texts[run.path], mailed(post)))
    assert "Not done, a person says $84.00" in support.get("/overview")
    assert exported(support, "/runs")[0]["left_behind"] == "doubt"
    assert "may have happened in another run" in str(site.agent.start(payout()).read()["steps"])


def test_an_undo_in_doubt_invites_no_second_refund(site, shop, support, post, told):
    told(refund_card=UNSEEN)
    run = site.support.on(site.agent.start(charge()))
    site.work()
    shop.faults.drop("POST /refunds", committed=True)
    run.do("compensate")
    site.wait("2m")
    figures_catch_up()
    assert len(shop.effects("refunds")) == 1
    for text in (support.get("/work"), support.get(run.path), run.step("charge")["message"]):
        assert "Its undo may have happened too" in text
        assert "did not succeed" not in text
    form = support.get(f"{run.path}/compensate")
    assert ("Its undo may have happened too" in form, "stays in effect" in form) == (True, False)
    assert "Outcome unknown $84.00" in support.get("/overview")
    assert [row["amount"] for row in exported(support, "/overview/open")] == ["84.00"]
    assert site.support.get("/summary")["money_unknown"] == {"USD": 8400}

    run.do("resolve", "undo:charge", **THERE)
    site.work()
    assert (run.step("charge")["status"], run.step("charge")["basis"]) == ("compensated", "person")
    for text in (support.get(run.path), support.get("/audit"), mailed(post)):
        assert "Undone, a person says" in text


@pytest.mark.parametrize("form", ["charge/undo", "undo:charge/retry"])
def test_each_way_to_send_an_unconfirmed_undo_again_warns(site, shop, support, told, form):
    told(refund_card=UNSEEN)
    run = site.support.on(site.agent.start(charge()))
    site.work()
    shop.faults.drop("POST /refunds", committed=True)
    run.do("undo", "charge")
    site.wait("2m")
    run.do("resolve", "undo:charge", **NOT_THERE)
    assert "This may duplicate it." in support.get(f"{run.path}/steps/{form}")


def test_pending_money_has_a_figure_until_it_settles(site, shop, support, told):
    told()
    shop.faults.pending("POST /charges")
    site.agent.start(charge())
    site.work()
    figures_catch_up()
    assert re.search(r"Moved, USD \$0.00 .* Pending \$84.00", support.get("/overview").text)
    shop.settle(shop.effects("charges")[0]["id"])
    site.wait("1s")
    figures_catch_up()
    assert re.search(r"Moved, USD \$84.00 .* Pending \$0.00", support.get("/overview").text)


def test_the_audit_log_tells_a_persons_word_from_the_providers(site, shop, support, told):
    told(pay_out=BLIND)
    lost_payout(site, shop).do("resolve", "payout", **THERE)
    page = support.get("/audit", topic="effects")
    assert ("Confirmed by a person" in page, "Verified" in page) == (True, False)
    (row,) = rows_of(download(support, "csv", topic="effects"))
    assert (row["step_status"], row["step_basis"]) == ("succeeded", "person")
    of_version_1 = models.Event(actor_kind="person", payload={"status": "succeeded"})
    assert basis_in(of_version_1) == "person"


def test_the_effects_add_up_to_the_providers_books(site, shop, support):
    money = {"money": {"amount": "1000", "currency": '"USD"'}}
    site.apply(open_ticket=money, notify_customer=money)
    site.approve(site.agent.start(charge("1", 90_000), charge("2", 90_000, key="2")), "charge", "2")
    again, failed = (site.support.on(site.agent.start(refund(one, 500))) for one in "12")
    for run, found in ((again, THERE), (failed, NOT_THERE)):
        site.approve(run, "refund")
        record = run.step("refund")["identifiers"]["refund_id"]
        shop.reverse(record)
        run.do("check", "refund")
        site.work()
        if run is again:
            shop.settle(record)
        run.do("resolve", "refund", **found)
    shop.faults.fail_notification()
    completed = site.support.on(site.agent.start(ticket()))
    site.work()
    completed.do("complete", "ticket")
    site.work()

    def total(**query):
        rows = rows_of(download(support, "csv", topic="effects", **query))
        return sum(Decimal(row["amount"] or 0) for row in rows)

    paid = sum(one["amount"] for one in shop.effects("refunds") if one["status"] != "declined")
    assert total(action="refund") * 100 == total(action="refund", actor="OLGA") * 100 == paid == 500
    assert total(run=completed.id) == 10


def test_rows_on_access_name_who_is_affected(site, support):
    recorded = re.compile(r'"((?:user|agent|key|channel)\.[a-z_]+)"')
    sources = (CHECKOUT / "approvals/services").rglob("*.py")
    kinds = {kind for file in sources for kind in recorded.findall(file.read_text())}
    assert len(kinds) > 15
    named = re.compile(r"{(user|agent|channel)}|their own")
    assert [kind for kind in kinds if not named.search(SENTENCES.get(kind, ""))] == []
    key = models.ApiKey.objects.get(agent="shopper")
    assert f"command line issued key {key.id} to shopper" in support.get("/audit", topic="system")


def test_a_run_remembers_who_did_what(site, support, told):
    told()
    run = site.agent.start()
    run.add(charge("1", key="one"))
    site.work()
    site.skip("1m")
    question = run.do("escalate", reason="The second too?")["escalations"][0]
    site.operator.post(f"/escalations/{question['id']}/answer", answer="Yes, go on.")
    site.skip("1m")
    run.add(charge("2", key="two"))
    site.work()
    site.operator.on(run).do("mark-done", note="Handed over at the counter.")
    site.support.on(run).do("undo", "one", note="She returned it.")
    site.work()
    page = support.get(run.path)
    assert "olga marked this run done. No check confirmed the result. Handed over at" in page
    order = "Charge order 1.*The second too.*Answered by olga.*Yes, go on.*Charge order 2.*by sam"
    assert re.search(order, page.text)
    assert re.search(
        "sam asked for an undo.*She returned it", support.get(f"{run.path}/history").text
    )


@pytest.mark.parametrize(
    ("more", "why"),
    [({}, "no reason was found in its reply"), ({"message": "No funds"}, "No funds")],
)
def test_a_declined_request_does_not_give_its_status_line_as_the_reason(
    site, shop, told, more, why
):
    told(charge_card={"business_status": None})
    shop.faults.answer("POST /charges", 201, body={"id": "ch_1", "status": "declined", **more})
    run = site.agent.start(charge())
    site.work()
    assert run.step("charge")["detail"] == f"The provider declined it: {why}"


@pytest.mark.parametrize(
    ("found", "said"),
    [
        (NOT_THERE, "An undo failed, a person says: run-1"),
        (THERE, "The run was rolled back. Part of that rests on a person's word"),
    ],
)
def test_mail_about_a_run_says_what_rests_on_a_persons_word(site, shop, post, found, said):
    entries = [mail(event, ["desk@example.com"]) for event in ("escalation.opened", "run.ended")]
    post.notify(*entries, rules=[ALLOW_ALL], refund_card=UNSEEN)
    run = site.support.on(site.agent.start(charge()))
    assert "a person's word" not in mailed(post)
    shop.faults.drop("POST /refunds")
    run.do("compensate")
    post.wait("5m")
    run.do("resolve", "undo:charge", **found)
    assert said in " ".join(mailed(post).split())


def test_an_undo_by_a_typed_identifier_does_not_prove_whose_effect_it_undid(site, shop, told):
    told(charge_card=UNSEEN)
    shop.faults.drop("POST /charges", committed=True)
    run = site.support.on(site.agent.start(charge()))
    site.work()
    shop.books.add("charges", {"order_id": "stranger", "amount": 5, "currency": "USD"})
    run.do("resolve", "charge", **THERE, identifiers={"charge_id": "ch_2"})
    run.do("compensate")
    site.work()
    assert "Only a person says that what was undone" in run.step("charge")["message"]
