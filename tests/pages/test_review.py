import pytest

from approvals import models
from tests.notifications.channels import mail
from tests.pages.stories import CATALOG, LARGE
from tests.pages.visitors import POLL, Visitor
from tests.rewinds import helpers as rewinds
from tests.support.catalogs import charge, email, label, refund, ship
from tests.support.oversight import PASSWORD


def decide(visitor, run, key, decision="approve", revision=1, **more):
    path = f"{run.path}/steps/{key}/decide"
    return visitor.post(path, decision=decision, revision=revision, **more)


def test_the_review_says_what_will_happen_and_what_came_before(site, operator):
    site.approve(site.agent.start(refund("7", 500)), "refund")
    run = site.agent.start(ship(), refund(reason="It <broke>."))
    site.work()
    seen = operator.get(f"{run.path}/steps/refund")
    assert "Moves $84.00 (USD) through shop. Cannot be undone." in seen
    assert "POST /refunds" in seen
    assert run.step("refund")["idempotency_key"] in seen
    assert "Its own claim, not checked It <broke>." in seen
    assert "Already run Ship order 1042" in seen
    assert "Similar recent actions Refund order 7" in seen
    assert "Approve $84.00" in seen


def test_approving_sends_it_once_however_often_the_button_is_pressed(site, shop, operator):
    run = site.agent.start(charge())
    for _ in range(2):
        assert "You approved" in decide(operator, run, "charge", note="Fine.\r\nGo.")
        site.work()
    assert len(shop.effects("charges")) == 1
    assert run.step("charge")["decisions"][0]["note"] == "Fine.\nGo."


def test_a_rejection_needs_a_reason_and_a_canned_one_will_do(site, operator):
    run = site.agent.start(charge())
    assert "Choose or write a reason" in decide(operator, run, "charge", "reject")
    reason = {"reason": "The amount is wrong.", "note": "It is 48."}
    slip = decide(operator, run, "charge", "approve", **reason)
    assert "You chose a reason to reject" in slip
    assert ">It is 48.</textarea>" in slip.html
    assert run.steps == {"charge": "needs_approval"}
    decide(operator, run, "charge", "reject", **reason)
    assert run.step("charge")["detail"] == "The amount is wrong. It is 48."


def test_whoever_comes_second_is_told_who_decided_and_keeps_their_note(site, operator):
    run = site.agent.start(charge())
    site.manager.on(run).reject("charge")
    seen = decide(operator, run, "charge", note="Checked with Ada")
    assert "Your decision was not recorded. mia has already rejected this." in seen
    assert "Checked with Ada" in seen
    assert "You approved" not in seen


def test_a_vote_on_an_older_revision_is_refused(site, operator):
    run = site.agent.start(charge())
    site.manager.on(run).do("edit", "charge", args=charge(amount=9900)["args"], revision=1)
    seen = decide(operator, run, "charge")
    assert "Nothing was decided. This step has changed" in seen
    assert "Approve $99.00" in seen
    assert run.steps == {"charge": "needs_approval"}


def test_only_those_who_may_decide_get_the_buttons(site, operator, support, viewer):
    run = site.agent.start(charge(), requested_by="OLGA@example.com")
    for visitor in (support, viewer):
        assert 'name="decision"' not in visitor.get(f"{run.path}/steps/charge").html
        decide(visitor, run, "charge", expect=403)
    own = operator.get(f"{run.path}/steps/charge")
    assert ('value="reject"' in own.html, 'value="approve"' in own.html) == (True, False)
    assert "someone else must approve" in decide(operator, run, "charge")
    assert run.steps == {"charge": "needs_approval"}


def test_the_review_names_the_rule_the_approvers_and_who_is_missing(site, operator):
    site.apply(rules=[LARGE])
    run = site.agent.start(charge(amount=250000))
    path = f"{run.path}/steps/charge"
    assert "Nobody can approve this" in operator.get(path)
    for name in ("fay", "finn"):
        site.add_person(name, "operator", groups=["finance"])
    seen = decide(Visitor("fay"), run, "charge")
    assert "The rule large-payment asks for approval" in seen
    assert "1 of 2 approvals from finance" in seen
    assert "Still needed: 1, from finn." in seen
    assert "handed over to directors in 2 h" in seen
    assert "Expires in 4 h" in seen
    assert "Only members of finance can decide this" in operator.get(path)


def test_unusual_holds_lead_the_review_and_link_to_their_cause(site, operator):
    first = site.agent.start(charge())
    site.approve(first, "charge")
    site.apply(rules=[{"name": "odd", "when": "run.input.tier > 2", "then": "ask"}])
    seen = operator.get(f"{site.agent.start(charge()).path}/steps/charge")
    assert "Possible duplicate" in seen
    assert seen.links_to(f"{first.path}/steps/charge")
    assert "The rule odd could not be evaluated" in seen


def test_context_is_shown_and_the_preview_comes_on_request(site, operator):
    site.apply(**CATALOG)
    site.approve(site.agent.start(charge()), "charge")
    path = f"{site.agent.start(refund()).path}/steps/refund"
    site.work()
    assert "Order Status paid" in operator.get(path)
    assert "Refundable" not in operator.get(path)
    assert "Asking the provider" in operator.post(f"{path}/preview")
    site.work()
    assert "Refundable 8400" in operator.get(path)


def test_an_html_mail_is_inert_and_its_links_show_their_address(site, operator):
    html = "<style>p{}</style><p>${args.body}</p>"
    html += '<a href="https://example.com/pay">Pay</a><img src="/x">'
    site.apply(send_email={"message": {"html": html}})
    seen = operator.get(f"{site.agent.start(email()).path}/steps/email")
    assert "Thank you. [link to https://example.com/pay] Pay[img /x]" in seen
    assert '<img src="/x"' not in seen.html
    assert not seen.links_to("https://example.com/pay")


def test_a_step_that_the_agent_performs_says_so(site, operator):
    assert "performs this itself" in operator.get(f"{site.agent.start(label()).path}/steps/label")


def test_a_rule_can_demand_a_fresh_sign_in_and_the_note_survives_it(site, operator):
    site.apply(rules=[{"name": "careful", "then": "ask", "fresh_sign_in": "5m"}])
    run = site.agent.start(charge())
    path = f"{run.path}/steps/charge"
    site.skip("6m")
    assert "Sign in again to approve" in operator.get(path)
    prompt = decide(operator, run, "charge", note="Looks right", back=path)
    assert (prompt.path, run.steps["charge"]) == ("/sign-in", "needs_approval")
    back = operator.post("/sign-in", username="olga", password=PASSWORD, next=prompt.value("next"))
    assert ">Looks right</textarea>" in back.html
    decide(operator, run, "charge")
    assert run.steps["charge"] == "ready"


def test_a_lapsed_sign_in_decides_nothing_and_keeps_the_note(site, operator):
    run = site.agent.start(charge())
    site.skip("15d")
    operator.get("/approvals/updates", headers=POLL, expect=401)
    prompt = decide(operator, run, "charge", note="Looks right")
    assert "nothing was done" in prompt
    back = operator.post("/sign-in", username="olga", password=PASSWORD, next=prompt.value("next"))
    assert "Nothing was decided" in back
    assert ">Looks right</textarea>" in back.html
    assert not models.Decision.objects.exists()


@pytest.mark.parametrize("back", ["https://example.com/", "//example.com", "/\\example.com"])
def test_a_form_only_leads_back_to_our_own_pages(site, operator, back):
    run = site.agent.start(charge())
    assert decide(operator, run, "charge", back=back).path == f"{run.path}/steps/charge"


def test_a_repeated_decision_does_not_drop_its_note_in_silence(site, operator):
    run = site.agent.start(charge())
    decide(operator, run, "charge")
    seen = decide(operator, run, "charge", note="From the other tab")
    assert "You had already decided this, without this note." in seen
    assert "From the other tab" in seen


@pytest.mark.parametrize("button", ["preview", "nudge"])
def test_a_stale_preview_or_nudge_stays_in_place_and_says_who_did_what(site, operator, button):
    site.apply(**CATALOG, notify=[mail()])
    run = site.agent.start(refund())
    path = f"{run.path}/steps/refund"
    assert operator.get(path).html.count('name="revision" value="1"') == 4
    site.manager.on(run).do("edit", "refund", args=refund(amount=5)["args"], revision=1)
    seen = operator.post(f"{path}/{button}", revision=1)
    assert "Nothing was done. This step has changed: mia edited it." in seen
    site.manager.on(run).reject("refund")
    seen = operator.post(f"{path}/{button}", revision=2)
    assert (seen.path, "Nothing was done. mia has already rejected this." in seen) == (path, True)


def test_a_rewinds_undo_is_asked_by_its_manager_and_cannot_be_undone(site, operator):
    site.apply(**rewinds.asking("is_undo"))
    run = rewinds.done(site, charge())
    rewinds.rewind(site)
    rewinds.work(site)
    seen = operator.get(f"{run.path}/steps/undo:charge")
    assert "Asked by mia, in a rewind" in seen
    assert "Cannot be undone." in seen
