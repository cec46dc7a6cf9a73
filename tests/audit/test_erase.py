import unicodedata

import pytest
from django.contrib.sessions.models import Session

from approvals import models
from approvals.engine import scrubbing
from approvals.selectors.privacy.mentions import CONTENT, REMARKS, Mention
from approvals.services.overview.figures import figures_catch_up
from approvals.services.privacy import retention
from tests.notifications.channels import mail
from tests.pages.visitors import Visitor
from tests.support.catalogs import ALLOW_ALL, BLIND, charge, email, payout, refund, ship
from tests.support.commands import oversight, tables_that_hold

ADDRESS, STREET = "ada.byron@example.com", "12 Marylebone Lane"
PLAN = {
    "key": f"order-1042-{ADDRESS}",
    "title": "Order of Ada Byron",
    "input": {"street": STREET},
    "metadata": {ADDRESS: True},
}
STEPS = (
    charge(key="charge-ada-byron", note=STREET, reason=f"{ADDRESS} asked."),
    email(args={"to": ADDRESS, "body": f"Dear Ada Byron,\n{STREET}"}, after=["charge-ada-byron"]),
)


def erase(*arguments):
    return oversight("audit", "erase", *arguments)


def deliver(site, callback):
    return site.request("POST", "/api/v1/callbacks/shop", callback.body, callback.headers)


@pytest.fixture
def run(site, shop):
    """It has left the customer in every table."""
    site.apply(notify=[mail()])
    shop.faults.answer("POST /charges", 503, body={"error": {"message": f"Busy with {ADDRESS}"}})
    run = site.agent.start(*STEPS, **PLAN)
    run.do("escalate", reason=f"Is {ADDRESS} right?", options=[ADDRESS], key=ADDRESS)
    question = run.read()["escalations"][0]["id"]
    site.operator.post(f"/escalations/{question}/answer", answer=ADDRESS)
    site.operator.on(run).approve("charge-ada-byron", note=f"I rang {ADDRESS}")
    site.wait("1s")
    site.approve(run, "email")
    assert run.status == "completed"
    shop.books.update("ch_1", street=STREET)
    assert deliver(site, shop.callback("ch_1")).status_code == 200
    site.work()
    pause = site.support.post("/pauses", note=f"Complaint from {ADDRESS}")
    site.manager.call("DELETE", f"/pauses/{pause['id']}")
    return run


def test_without_yes_it_only_says_what_it_would_do(run):
    before = tables_that_hold(ADDRESS)
    status, output = erase(ADDRESS)
    assert (status, "Erase the content of 1 run" in output, run.id in output) == (0, True, True)
    assert tables_that_hold(ADDRESS) == before


def test_a_customer_goes_from_every_table_and_the_record_still_holds(site, run, tmp_path):
    other = site.agent.start(email("7", args={"to": f"n{ADDRESS}".replace("byron", "b")}))
    (tmp_path / "before").write_text(oversight("audit", "checkpoint").output)
    assert tables_that_hold("byron") | tables_that_hold(STREET) == {
        *("run", "step", "event", "decision", "attempt", "escalation"),
        *("searchterm", "callback", "delivery", "pause"),
    }
    assert erase(ADDRESS.upper(), "--note", "Ticket 881", "--yes").status == 0
    assert tables_that_hold("byron") | tables_that_hold(STREET) == set()
    assert other.step("email")["args"]["to"] == "nada.b@example.com"
    assert oversight("audit", "verify", "--checkpoint", tmp_path / "before").status == 0
    recorded = site.manager.get("/events", kind="record.erased")["items"]
    assert [event["run_id"] for event in recorded] == [None, run.id]
    assert recorded[0]["payload"]["note"] == "Ticket 881"
    assert erase(ADDRESS).output == "Found nothing to erase.\n"


def test_what_was_done_and_who_approved_it_can_still_be_read(site, run):
    erase(ADDRESS, "--yes")
    shown = run.read()
    assert (shown["status"], bool(shown["erased_at"])) == ("completed", True)
    assert shown["steps"][0]["money"] == {"amount": 8400, "currency": "USD"}
    assert [step["decisions"][0]["by"] for step in shown["steps"]] == ["olga", "olga"]
    for path in ("/runs", "/escalations?open=false", f"{run.path}/events"):
        assert site.manager.get(path)["items"]
    assert len(site.agent.get("/steps")["items"]) == 2

    manager = Visitor("mia")
    page = manager.get(run.path)
    assert "Content erased" in page
    assert "erased:" not in page
    assert not page.links_to(f"{run.path}/compensate")
    for path in ("/runs", "/audit", f"{run.path}/history?full", "/notifications", "/pauses"):
        manager.get(path)
    for step in shown["steps"]:
        manager.get(f"{run.path}/steps/{step['key']}")
    assert "$84.00 olga" in manager.get("/audit", topic="effects")


def test_an_erased_run_causes_no_second_effect_and_no_undo(site, shop, run):
    erase(ADDRESS, "--yes")
    sent, key = len(shop.requests()), next(iter(run.steps))
    refusals = [
        site.agent.post("/runs", steps=STEPS, **PLAN, expect=409),
        run.add(STEPS[0], expect=409),
        run.do("undo", key, expect=409),
        site.support.on(run).do("undo", key, expect=409),
        site.support.on(run).do("compensate", expect=409),
    ]
    assert {refusal["code"] for refusal in refusals} == {"run_erased"}
    assert deliver(site, shop.callback("ch_1")).status_code == 200
    site.apply(rules=[ALLOW_ALL])
    under_another_key = site.agent.start(charge())
    site.wait("1m")
    assert under_another_key.step("charge")["holds"][0]["kind"] == "duplicate"
    assert len(shop.requests()) == sent
    assert (len(shop.effects("charges")), len(shop.mailbox)) == (1, 1)


def test_runs_that_are_going_or_have_left_an_effect_are_skipped_until_they_rest(site, shop):
    site.apply(pay_out=BLIND)
    shop.faults.drop("POST /payouts", committed=True)
    waiting, unknown = (
        site.agent.start(refund(note=ADDRESS)),
        site.agent.start(payout(note=ADDRESS)),
    )
    site.approve(unknown, "payout")
    site.operator.on(unknown).do("mark-done", note="Closing.")
    status, output = erase(ADDRESS, "--yes")
    assert (status, "Skip 2 runs" in output) == (1, True)

    site.approve(waiting, "refund")
    assert shop.effects("refunds")[0]["note"] == ADDRESS
    site.support.on(unknown).do("clear", "payout", note="It arrived.")
    assert erase(ADDRESS, "--yes").status == 0
    assert tables_that_hold(ADDRESS) == set()


def test_the_note_must_not_name_the_person(run):
    assert "must not name" in erase(ADDRESS, "--note", f"For {ADDRESS}", "--yes").output
    assert run.read()["erased_at"] is None


def test_a_member_of_staff_gives_way_to_a_stand_in_and_the_runs_stay_usable(site, shop):
    site.apply(notify=[mail()], pay_out=BLIND)
    shop.faults.drop("POST /payouts", committed=True)
    approved, resolved = site.agent.start(charge()), site.agent.start(payout())
    requested = site.agent.start(refund(), requested_by="olga@example.com")
    site.approve(approved, "charge")
    site.approve(resolved, "payout")
    site.operator.on(resolved).do("resolve", "payout", outcome="succeeded", note="Seen.")
    site.manager.on(requested).reject("refund", note="Olga, no.")
    site.operator.post("/pauses", action="ship")
    Visitor("olga")
    stand_in = f"former-staff-{models.User.objects.get(username='olga').pk}"

    figures_catch_up()
    assert erase("--staff", "Olga", "--yes").status == 0
    figures_catch_up()
    assert tables_that_hold("olga") == set()
    assert oversight("audit", "verify").status == 0
    site.operator.get("/runs", expect=401)
    assert approved.step("charge")["decisions"][0]["by"] == stand_in
    assert resolved.step("payout")["detail"] == f"Resolved by {stand_in}: Seen."
    assert f"$84.00 {stand_in}" in Visitor("mia").get("/audit", topic="effects")
    site.support.on(approved).do("compensate")
    site.work()
    assert (approved.status, len(shop.effects("refunds"))) == ("compensated", 1)


def test_a_member_of_staff_with_a_vote_still_counting_is_only_switched_off(site):
    site.apply(rules=[{"name": "two", "then": "ask", "approvers": {"count": 2}}])
    run = site.agent.start(refund())
    site.operator.on(run).approve("refund")
    assert erase("--staff", "olga", "--yes").status == 1
    site.operator.get("/runs", expect=401)
    site.manager.on(run).approve("refund")
    site.work()
    assert erase("--staff", "olga", "--yes").status == 0
    assert tables_that_hold("olga") == set()


def test_a_draft_in_a_session_goes_too(run):
    session = Visitor("mia").client.session
    session["draft"] = ["/runs", "note=Ask+ada.byron%40example.com"]
    session.save()
    erase(ADDRESS, "--yes")
    assert not Session.objects.exists()


@pytest.mark.parametrize(
    ("text", "stored", "found"),
    [
        (ADDRESS, f"Hello,\n{ADDRESS}.", True),
        (ADDRESS, "/customers?email=Ada.Byron%40example.com", True),
        ("Zoë O'Neil", r"""{"who": "Zo\u00eb O'Neil"}""", True),
        ("Zoë O'Neil", "<b>Zo&euml; O&#x27;Neil</b>", True),
        (ADDRESS, f"n{ADDRESS}", False),
        (ADDRESS, f"lady.{ADDRESS}", False),
        (ADDRESS, f"{ADDRESS}.au", False),
        (" José  Núñez ", unicodedata.normalize("NFD", "JOSÉ\u00a0NÚÑEZ"), True),
        ("Ада Байрон", "для АДА БАЙРОН", True),
        ("王小明", "请退款给王小明先生", True),
        ("O'Neil (100%)", "o\u2019neil 100", True),
        ("Ada", "Canada", False),
    ],
)
def test_a_person_is_found_however_they_were_spelt(site, text, stored, found):
    site.agent.start(input={"about": [stored]})
    assert bool(Mention(text).runs(CONTENT)) == found


def test_every_column_that_is_searched_is_also_erased():
    kept_apart = {"key", "aliases", "votes"}
    searched = {*CONTENT[models.Step], *REMARKS[models.Step]}
    assert searched - kept_apart <= scrubbing.BLANK_STEP.keys()


def test_retention_is_off_by_default(site, run):
    site.skip("3650d")
    assert retention.retention_apply() == 0


def test_retention_erases_old_runs_in_batches_but_none_that_is_still_needed(
    site, shop, settings, monkeypatch
):
    settings.RETENTION_DAYS = 90
    monkeypatch.setattr(retention, "RUNS_PER_BATCH", 2)
    old = [site.agent.start(refund(str(order))) for order in range(3)]
    with_remaining, waiting = site.agent.start(email(), payout()), site.agent.start(charge())
    for run in old:
        site.approve(run, "refund")
    site.approve(with_remaining, "email")
    site.support.on(with_remaining).do("compensate")
    site.skip("89d")
    recent = site.agent.start(ship())
    site.work()
    assert (recent.status, retention.retention_apply()) == ("completed", 0)

    site.skip("2d")
    assert [retention.retention_apply() for _ in range(3)] == [2, 1, 0]
    erased = [bool(run.read()["erased_at"]) for run in (*old, with_remaining, waiting, recent)]
    assert erased == [True] * 3 + [False] * 3
    assert oversight("audit", "verify").status == 0
