import pytest

from approvals import models
from approvals.saga.errors import Conflict, Forbidden, TooMany
from approvals.services.notifying.reminders import reminder_send, step_nudge
from tests.notifications.channels import FINANCE, chat, hook, mail, person
from tests.support.catalogs import charge

STAGED = {**FINANCE, "expires": "4h", "hand_over": {"after": "2h", "group": "directors"}}


@pytest.fixture
def fay(site):
    return site.add_person("fay", "operator", groups=["finance"])


def edit(who, run, amount):
    step = run.step("charge")
    who.on(run).do(
        "edit", "charge", args={**step["args"], "amount": amount}, revision=step["revision"]
    )


def test_one_request_waits_while_another_notifies_once_per_stage_and_expires(site, post, fay):
    site.add_person("dan", "operator", groups=["directors"])
    stages = [mail(), mail(after="1h"), mail("approval.handed_over"), mail("approval.expired")]
    post.notify(*stages, rules=[STAGED])
    patient = site.agent.start(charge("1"))
    post.wait("30d")
    assert post.told("Approval needed") == post.told("Reminder") == ["dan", "fay", "mia", "olga"]
    earlier = len(post.mails)

    urgent = site.agent.start(charge("2", 100000))
    for duration, news in [
        ("59m", [("fay", "Approval needed")]),
        ("2m", [("fay", "Reminder")]),
        ("1h", [("dan", "Handed over")]),
        ("1h58m", []),
        ("2m", [("fay", "Expired"), ("dan", "Expired")]),
        ("30d", []),
    ]:
        post.wait(duration)
        assert post.mails[earlier:] == news
        earlier += len(news)
    assert (patient.steps, urgent.steps) == ({"charge": "needs_approval"}, {"charge": "expired"})
    assert site.shop.requests() == []


def test_the_new_group_hears_of_a_hand_over_without_an_entry_of_its_own(site, post, fay):
    site.add_person("dan", "operator", groups=["directors"])
    post.notify(mail(), mail(after="3h"), rules=[STAGED])
    site.agent.start(charge(amount=100000))
    post.wait("5h")
    assert post.told("Handed over") == ["dan"]
    assert post.told("Reminder") == ["dan", "fay"]


def test_a_reminder_skips_who_has_approved_and_what_is_decided(site, post, fay):
    site.add_person("finn", "operator", groups=["finance"])
    two = {**FINANCE, "approvers": {"group": "finance", "count": 2}}
    post.notify(mail(after="1h"), rules=[two])
    fay.on(site.agent.start(charge("1", 100000))).approve("charge")
    site.approve(site.agent.start(charge("2")), "charge")
    post.wait("2h")
    assert post.mails == [("finn", "Reminder")]
    assert not models.Reminder.objects.exists()


def test_an_edit_neither_repeats_nor_delays_a_reminder(site, post, receiver):
    post.notify(mail(to="desk@example.com"), mail(to="desk@example.com", after="1h"), hook())
    run = site.agent.start(charge())
    post.wait("50m")
    edit(site.operator, run, 100)
    post.wait("11m")
    assert post.mails == [("desk", "Approval needed"), ("desk", "Reminder")]
    edit(site.operator, run, 200)
    post.wait("3h")
    assert len(post.mails) == 2
    assert [one.json["data"]["step"]["revision"] for one in receiver.hooks] == [1, 2, 3]


def test_an_edit_that_needs_other_people_tells_them(site, post, fay):
    post.notify(mail(), rules=[FINANCE])
    edit(site.operator, site.agent.start(charge()), 100000)
    post.work()
    assert post.told("Edited, approval needed") == ["fay"]


def test_two_workers_that_found_the_same_reminder_send_it_once(site, post):
    post.notify(mail(to="desk@example.com", after="1h"))
    site.agent.start(charge())
    site.skip("1h")
    for found in [models.Reminder.objects.get(), models.Reminder.objects.get()]:
        reminder_send(found)
    post.work()
    assert post.mails == [("desk", "Reminder")]


def test_a_request_that_expired_while_no_worker_ran_gets_no_reminder(site, post, fay):
    post.notify(mail(after="1h"), rules=[STAGED])
    site.agent.start(charge(amount=100000))
    site.skip("5h")
    reminder_send(models.Reminder.objects.get())
    post.work()
    assert post.mails == []


def test_only_an_escalation_that_is_still_open_gets_a_reminder(site, shop, post):
    post.notify(mail("escalation.opened", {"role": "manager"}, after="30m"))
    site.agent.start(title="Open").do("escalate", reason="Which card?")
    answered = site.agent.start().do("escalate", reason="Which address?")["escalations"][0]
    site.operator.post(f"/escalations/{answered['id']}/answer", answer="Home")
    post.wait("50m")
    assert [one["subject"] for one in shop.mailbox] == ["Reminder, an agent has a question: Open"]


def test_support_nudges_approvers_on_the_record_and_not_too_often(site, shop, post, receiver, fay):
    post.notify(mail(), chat(), hook(), rules=[FINANCE])
    run = site.agent.start(charge(amount=100000))
    told = step_nudge(person("sam"), run.id, "charge", "The customer is on the phone.")
    assert told == ["fay@example.com", "chat"]
    with pytest.raises(TooMany, match="sam has just nudged"):
        step_nudge(person("olga"), run.id, "charge")
    post.wait("5m")
    assert post.told("Still waiting") == ["fay"]
    assert "The customer is on the phone." in shop.mailbox[-1]["text"]
    assert (len(receiver.posts), len(receiver.hooks)) == (2, 1)

    step_nudge(person("olga"), run.id, "charge")
    events = site.operator.get(f"/runs/{run.id}/events")["items"]
    assert [one["actor"] for one in events if one["kind"] == "approval.nudged"] == ["sam", "olga"]


def test_a_nudge_that_cannot_help_is_refused(site, post):
    site.add_person("vic", "viewer")
    run = site.agent.start(charge())
    with pytest.raises(Forbidden):
        step_nudge(person("vic"), run.id, "charge")
    with pytest.raises(Conflict, match="no email or Slack channel"):
        step_nudge(person("sam"), run.id, "charge")
    site.approve(run, "charge")
    with pytest.raises(Conflict, match="not waiting for approval"):
        step_nudge(person("sam"), run.id, "charge")
