"""People get one message for a batch. Programs get what they wait for, step by step."""

import pytest

from approvals import models
from approvals.engine import gathering
from tests.batches.helpers import ROOMY, decide, payouts
from tests.notifications.channels import FINANCE, hook, mail
from tests.pages.visitors import Visitor
from tests.support.catalogs import ALLOW_ALL, charge, email, label, payout

OLGA = ["olga@example.com"]


def start(site, steps, **body):
    return site.agent.start(*steps, batch=True, title="March", **body)


def subjects(shop):
    return [one["subject"] for one in shop.mailbox if "March" in one["subject"]]


def test_one_message_asks_one_says_approved_and_one_tells_the_outcomes(site, shop, post):
    events = ("approval.requested", "approval.granted", "step.settled")
    post.notify(*(mail(event, OLGA) for event in events))
    run = start(site, payouts(12))
    post.work()
    assert subjects(shop) == ["Approval needed: March (12 steps, $120.00)"]
    assert run.read()["url"] in shop.mailbox[0]["text"]
    assert "March Sent approval.requested 12 steps" in Visitor("olga").get("/notifications")
    site.operator.on(run).do("cancel", "p0")
    decide(site.operator, run)
    post.wait("10m")
    assert subjects(shop)[1:] == [
        "Approved: March (11 steps, $110.00)",
        "Outcomes: March (12 steps)",
    ]
    told = " ".join(shop.mailbox[2]["text"].split())
    assert "Verified: 11 ($110.00)" in told
    assert "Cancelled: 1 ($10.00)" in told


def test_steps_that_come_up_one_by_one_are_told_of_together(site, shop, post):
    charges = {**ALLOW_ALL, "when": 'action == "charge_card"'}
    post.notify(mail(to=OLGA), rules=[charges], charge_card={"verify": {"every": "1m"}})
    steps = []
    for n in range(3):
        shop.faults.pending("POST /charges")
        steps += [charge(f"o{n}", key=f"c{n}"), email(f"o{n}", key=f"e{n}", after=[f"c{n}"])]
    start(site, steps)
    post.work()
    for n in (1, 2, 3):
        assert subjects(shop) == []
        shop.settle(f"ch_{n}")
        post.wait("3m")
    assert subjects(shop) == ["Approval needed: March (3 steps)"]


def test_reminder_hand_over_and_expiry_go_once_to_whoever_any_step_needs(site, post):
    site.add_person("fay", "operator", groups=["finance"])
    site.add_person("dan", "operator", groups=["directors"])
    staged = {**FINANCE, "expires": "4h", "hand_over": {"after": "2h", "group": "directors"}}
    post.notify(mail(), mail(after="1h"), mail("approval.expired"), rules=[staged])
    start(site, [charge(f"o{n}", 100000 * bool(n) + 1, key=f"c{n}") for n in range(4)])
    post.wait("5h")
    assert post.told("Approval needed") == post.told("Reminder") == ["dan", "fay", "mia", "olga"]
    assert (post.told("Handed over"), post.told("Expired")) == (["dan"], ["dan", "fay"])


def test_a_reminder_waits_for_a_later_step_to_have_waited(site, shop, post):
    post.notify(mail(to=OLGA, after="1h"))
    run = start(site, [payout(), email(after=["payout"])])
    post.wait("40m")
    decide(site.operator, run)
    post.wait("50m")
    assert subjects(shop) == []
    post.wait("3h")
    assert subjects(shop) == ["Reminder: March (1 step)"]


def test_a_batch_that_nobody_can_approve_is_flagged_in_one_go(site, shop, post):
    post.notify(mail("approval.no_approver", OLGA), rules=[FINANCE])
    start(site, [charge(f"o{n}", 100000, key=f"c{n}") for n in range(3)])
    post.wait("1h")
    assert subjects(shop) == ["No approver: March (3 steps, $3,000.00)"]
    assert models.Event.objects.filter(kind="approval.no_approver").count() == 3


def test_webhooks_get_a_decision_once_and_each_step_that_an_agent_waits_for(site, post, receiver):
    post.notify(*map(hook, ("approval.requested", "approval.rejected", "step.settled")))
    decide(site.operator, start(site, payouts(3)), "reject", note="Wrong month.")
    post.work()
    told = sorted((one["type"], one["data"]["step"]["key"]) for one in receiver.events)
    assert told == [
        ("approval.rejected", "p0"),
        ("approval.requested", "p0"),
        *(("step.settled", f"p{n}") for n in range(3)),
    ]
    batch = next(one for one in receiver.events if one["type"] == "approval.requested")["data"]
    assert (batch["batch"]["count"], batch["batch"]["totals"]) == (3, {"USD": 3000})


def test_workers_write_the_webhooks_of_a_change_to_many_steps(site, post, receiver, monkeypatch):
    monkeypatch.setattr(gathering, "WEBHOOKS_PER_SHARE", 2)
    post.notify(hook("step.settled"))
    decide(site.operator, start(site, payouts(5)), "reject", note="Wrong month.")
    assert models.Delivery.objects.count() == 0
    post.work()
    told = [one["data"] for one in receiver.events]
    assert sorted(one["step"]["key"] for one in told) == [f"p{n}" for n in range(5)]
    assert {(one["status"], one["note"]) for one in told} == {("rejected", "Wrong month.")}


def test_a_sensitive_amount_is_in_no_total(site, shop, post):
    post.notify(mail(to=OLGA), pay_out={"sensitive": ["amount"]})
    start(site, payouts(1))
    post.work()
    assert subjects(shop) == ["Approval needed: March (1 step)"]


def test_steps_for_an_agent_are_one_message_and_so_is_their_neglect(site, shop, post):
    events = ("step.claimable", "escalation.opened")
    post.notify(*(mail(event, OLGA) for event in events), rules=[ALLOW_ALL])
    start(site, [label(f"o{n}", key=f"l{n}") for n in range(3)])
    post.wait("3h")
    assert post.mails == [("olga", "Ready for its agent"), ("olga", "Not picked up")]


def test_open_items_are_not_called_a_halt(site, shop, post):
    post.notify(mail("escalation.opened", OLGA), rules=[ALLOW_ALL])
    shop.faults.drop("POST /payouts")
    start(site, payouts(2))
    post.wait("1h")
    assert post.mails == [("olga", "Items need a person")]
    assert "halted" not in shop.mailbox[0]["text"]


@pytest.mark.parametrize("count", [3, 60])
def test_starting_writes_as_much_for_many_steps_as_for_few(site, post, count):
    post.notify(mail(), mail(after="1h"), hook(), **ROOMY)
    start(site, payouts(count), task="bulk")
    assert (models.Delivery.objects.count(), models.Reminder.objects.count()) == (1, 2)
