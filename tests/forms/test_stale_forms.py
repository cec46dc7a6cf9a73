"""What particular forms do when they are out of date, and what does not make them so."""

from approvals import models
from tests.access.helpers import page_of, secret_on, user
from tests.pages.stories import busy_day
from tests.pages.visitors import Visitor
from tests.support.catalogs import BLIND, charge, email, payout, ship


def notes_on(run):
    added = models.Event.objects.filter(run=run.id, kind="run.note_added").order_by("id")
    return [(event.actor, event.payload["note"]) for event in added]


def test_an_old_person_form_puts_nobody_back_into_a_group(site):
    for name in ("ada", "abe"):
        site.add_person(name, "admin")
    site.add_person("fay", "operator", groups=["finance", "night"])
    ada, path = Visitor("ada"), f"{page_of('fay')}/edit"
    old = ada.get(path).form()
    Visitor("abe").post(path, roles="operator", groups="night", email="fay@example.com")
    again = ada.send(old, email="fay@example.org", roles=["operator", "support"])
    assert "abe" in again
    assert "groups now: night" in again
    assert user("fay").email == "fay@example.com"
    ada.send(again.form())
    fay = user("fay")
    assert (fay.groups, fay.roles, fay.email) == (
        ("night",),
        ("operator", "support"),
        "fay@example.org",
    )


def test_an_old_lift_tells_of_the_newer_pause_even_just_after_it_worked(site):
    site.support.post("/pauses", note="The first.")
    mia = Visitor("mia")
    old = mia.get("/pauses").form("/lift")
    assert "Lifted the pause on everything" in mia.send(old)
    site.support.post("/pauses", note="The second.")
    seen = mia.send(old)
    assert "Lifted the pause" not in seen
    assert "sam paused everything: “The second.”" in seen


def test_pausing_twice_keeps_both_reasons_and_an_old_lift_has_not_seen_them(site):
    for _ in range(2):
        site.support.post("/pauses", note="Wrong prices.")
    old = Visitor("mia").get("/pauses").form("/lift")
    for _ in range(2):
        pause = site.operator.post("/pauses", note="Fraud too.", expect=200)
    assert pause["note"] == "Wrong prices.\nolga: Fraud too."
    assert "olga gave another reason" in Visitor("mia").send(old)
    assert len(site.support.get("/pauses")["items"]) == 1


def test_progress_that_does_not_matter_to_a_form_does_not_refuse_it(site):
    run, sam = site.agent.start(charge(), ship(), email()), Visitor("sam")
    form = sam.get(f"{run.path}/steps/email/withdraw").form()
    site.approve(run, "charge")
    site.operator.on(run).do("notes", note="She rang.")
    assert run.steps["email"] == "needs_approval"
    assert "The step was withdrawn" in sam.send(form)


def test_a_retry_is_stale_though_the_step_has_failed_again(site, shop):
    shop.faults.decline("POST /shipments", times=2)
    run, sam = site.agent.start(ship(), on_failure="escalate"), Visitor("sam")
    site.work()
    form = sam.get(f"{run.path}/steps/ship/retry").form()
    site.operator.on(run).do("retry", "ship")
    site.work()
    assert "olga had it tried again" in sam.send(form)
    assert run.steps == {"ship": "failed"}


def test_a_new_key_is_kept_neither_in_the_clear_nor_for_long(site):
    site.add_person("ada", "admin")
    ada = Visitor("ada")
    form = ada.get("/admin/agents/-/add").form()
    key = secret_on(ada.send(form, name="billing"))
    assert key not in str(list(models.FormReceipt.objects.values_list()))
    assert key not in Visitor("ada").send(form, name="billing").html
    site.skip("61s")
    assert "There is an agent billing already" in ada.send(form, name="billing")
    assert not models.FormReceipt.objects.exists()


def test_a_blank_or_overlong_note_stays_on_the_run_page(site):
    run, sam = site.agent.start(charge()), Visitor("sam")
    form = sam.get(run.path).form("/notes")
    blank, long = sam.send(form, note=" "), sam.send(form, note="x" * 20_001)
    assert (blank.path, long.path) == (run.path, run.path)
    assert "The note is empty" in blank
    assert long.form("/notes").fields["note"] == ["x" * 20_001]


def test_the_api_keeps_the_note_of_whoever_comes_second(site, shop):
    day = busy_day(site, shop)
    site.support.on(day.remaining).do("clear", "email", note="First.")
    site.support.on(day.euros).do("cancel", "charge", note="First.")
    site.support.on(day.completed).do("undo", "charge", note="First.")
    site.operator.on(day.question).do("mark-done", note="First.")
    site.support.on(day.mail).do("compensate", note="First.")
    for run, first, request in (
        (day.remaining, site.support, ("clear", "email")),
        (day.euros, site.support, ("cancel", "charge")),
        (day.completed, site.support, ("undo", "charge")),
        (day.question, site.operator, ("mark-done",)),
        (day.mail, site.support, ("compensate",)),
    ):
        before = notes_on(run)
        first.on(run).do(*request, note="First.")
        for _ in range(2):
            site.manager.on(run).do(*request, note="Second.")
        assert notes_on(run) == [*before, ("mia", "Second.")], request


def test_check_on_many_items_gives_one_banner_for_those_left_out(site, shop):
    site.apply(pay_out=BLIND)
    shop.faults.drop("POST /payouts", times=5)
    for order in range(5):
        site.approve(site.agent.start(payout(str(order))), "payout")
    items = list(models.Step.objects.values_list("id", flat=True))
    seen = Visitor("sam").post("/work/check", items=items)
    assert "Left out 5 items: The action pay_out has no verify or lookup." in seen
    assert seen.text.count("has no verify") == 1


def test_a_remaining_effect_takes_no_buttons_from_the_run_page(site, shop):
    run = busy_day(site, shop).unknown
    page = Visitor("sam").get(run.path)
    assert "Remaining effects" in page
    assert page.html.count(f'href="{run.path}/steps/payout/resolve"') == 2


def test_resume_takes_no_limit_below_what_is_used(site, shop):
    run = busy_day(site, shop).budget
    typed = {"steps": 9, "time": "4h", "USD": "50"}
    seen = Visitor("mia").post(f"{run.path}/resume", expect=422, **typed)
    assert "already spent $84.00" in seen
    assert run.status == "stopped_on_budget"


def test_bulk_names_the_revision_whose_amount_it_shows(site):
    run = site.agent.start(charge("1"))
    site.manager.on(run).do("edit", "charge", args=charge("1", 99900)["args"], revision=1)
    ticked = f"{models.Step.objects.get().id}:1"
    seen = Visitor("olga").get(f"/approvals/bulk?decision=approve&items={ticked}")
    for words in ("Nothing here is left to approve", "$999.00", "Revision 2", "mia edited it"):
        assert words in seen


def test_a_ticked_group_is_joined_though_its_last_member_has_left(site):
    site.add_person("ada", "admin")
    site.add_person("fay", "operator", groups=["night"])
    ada = Visitor("ada")
    old = ada.get(f"{page_of('olga')}/edit").form()
    ada.post(f"{page_of('fay')}/edit", roles="operator")
    assert "Saved olga" in ada.send(old, groups=["night"])
    assert user("olga").groups == ("night",)


def test_a_ticked_member_who_was_deactivated_meanwhile_is_named(site):
    site.add_person("ada", "admin")
    ada = Visitor("ada")
    old = ada.get("/admin/groups/members").form()
    ada.post(f"{page_of('olga')}/deactivate")
    again = ada.send(old, name="night", members=[user(name).id for name in ("olga", "mia")])
    assert "olga can no longer be chosen" in again
    ada.send(again.form())
    assert (user("olga").groups, user("mia").groups) == ((), ("night",))


def test_a_late_form_is_not_also_told_to_correct_its_fields(site, shop):
    run, olga = busy_day(site, shop).question, Visitor("olga")
    path = f"{run.path}/questions/{run.read()['escalations'][0]['id']}"
    old = olga.get(path).form()
    Visitor("mia").post(path, option="1")
    late = olga.send(old, option="0", answer="With the postage.")
    assert "Half" in late
    assert "With the postage." in late
    assert "not both" not in late


def test_checked_is_said_only_when_the_provider_has_answered(site, shop):
    shop.faults.drop("POST /payouts")
    shop.faults.drop("GET /payouts", times=50)
    run, sam = site.agent.start(payout("1")), Visitor("sam")
    site.approve(run, "payout")
    site.wait("3m")
    seen = sam.get("/work")
    assert "The provider could not be asked" in seen
    assert "Checked" not in seen
    shop.faults.clear()
    site.wait("1h")
    assert "Checked" in sam.get("/work")
    site.support.on(run).do("resolve", "payout", outcome="succeeded", note="By phone.")
    site.support.on(run).do("compensate")
    seen = sam.get("/work")
    assert "A person says that it happened" in seen
    assert "Checked" not in seen
