import re

import pytest

from approvals import models
from tests.pages.stories import CATALOG, busy_day
from tests.pages.visitors import POLL
from tests.support.catalogs import ALLOW_ALL, charge, email, label, payout, ship, ticket


@pytest.fixture
def finished(site):
    site.apply(**CATALOG)
    run = site.agent.start(charge(), ship(), email())
    site.approve(run, "charge", "email")
    return run


@pytest.fixture
def unknown(site, shop):
    shop.faults.drop("POST /payouts")
    run = site.agent.start(payout(), on_failure="escalate")
    site.approve(run, "payout")
    while run.steps["payout"] != "unknown":
        site.wait("1s")
    return run


def offered(seen):
    paths = re.findall(r'href="([^"]*)" data-dialog|action="([^"]*/check)"', seen.html)
    return {(link or form).rpartition("/")[2] for link, form in paths}


def test_the_timeline_shows_identifiers_links_and_the_point_of_no_return(finished, viewer):
    seen = viewer.get(finished.path)
    assert "Charge order 1042 $84.00 Verified Approved by olga" in seen
    assert 'data-copy="ch_1"' in seen.html
    assert seen.links_to("https://shop.example.com/charges/ch_1")
    assert "Point of no return, passed Email about order 1042" in seen
    assert "Nothing else confirms that the work is done" in seen


def test_a_step_between_attempts_shows_its_next_try(site, shop, viewer):
    site.apply(ship={"retry": {"backoff": "30s"}})
    shop.faults.answer("POST /shipments", 429, retry_after=40)
    run = site.agent.start(ship())
    site.work()
    assert re.search(r"Sending .* Attempt 1 Next try in \d+ s", viewer.get(run.path).text)
    site.wait("2m")
    assert "2 attempts 1. Did not get through" in viewer.get(run.path)


def test_a_poll_gets_the_run_only_once_it_has_changed(site, operator):
    run = site.agent.start(ship())
    version = operator.get(run.path).value("version")
    assert "Ship order" not in operator.get(run.path, version=version, headers=POLL)
    site.work()
    assert "Completed" in operator.get(run.path, version=version, headers=POLL)


def test_remedies_are_offered_by_role_and_state(site, finished, viewer, support, operator):
    waiting = site.agent.start(charge("2"))
    assert offered(viewer.get(waiting.path)) == offered(viewer.get(finished.path)) == set()
    assert offered(support.get(waiting.path)) == {"compensate", "withdraw"}
    assert offered(operator.get(waiting.path)) == {"compensate", "withdraw", "mark-done"}
    assert offered(operator.get(finished.path)) == {"compensate", "undo"}
    viewer.post(f"{finished.path}/steps/charge/undo", expect=403)
    support.post(f"{waiting.path}/mark-done", note="Done", expect=403)
    operator.get(f"{finished.path}/mark-done", expect=409)
    assert "My words" in operator.post(f"{finished.path}/mark-done", note="My words", expect=409)


def test_compensating_previews_then_undoes_and_lists_what_remains(site, shop, finished, support):
    path = f"{finished.path}/compensate"
    preview = support.get(path)
    assert "is undone by “Refund card”, which reverses $84.00" in preview
    assert "Email about order 1042 stays sent" in preview
    support.post(path, shown=preview.value("shown"))
    site.work()
    assert (finished.status, len(shop.effects("refunds"))) == ("compensated", 1)
    seen = support.get(finished.path)
    assert "Undoes Charge order 1042 ($84.00)" in seen
    assert "It happened and cannot be undone" in seen

    clear = f"{finished.path}/steps/email/clear"
    support.post(clear, note="", expect=422)
    assert "Dealt with" in support.post(clear, note="I rang her.")


def test_a_stale_preview_is_shown_again_and_undoes_nothing(site, support):
    run = site.agent.start(charge(), email())
    path = f"{run.path}/compensate"
    stale = support.get(path).value("shown")
    site.approve(run, "charge")
    for shown in (stale, ""):
        again = support.post(path, shown=shown, note="Cancelled", expect=409)
        assert "changed since you opened it" in again
        assert "reverses $84.00" in again
        assert "Cancelled</textarea>" in again.html
    assert run.status == "running"


def test_one_step_can_be_undone_after_its_preview(site, shop, finished, support):
    path = f"{finished.path}/steps/charge/undo"
    assert "reverses $84.00. Ship order 1042 stays in effect. Email" in support.get(path)
    form = support.get(path).form()
    for _ in range(2):
        assert "The undo has begun" in support.send(form)
        site.work()
    assert (len(shop.effects("refunds")), shop.effects("cancellations")) == (1, [])


def test_marking_done_takes_a_note_and_never_reads_as_completed(site, operator):
    run = site.agent.start(charge())
    path = f"{run.path}/mark-done"
    assert "is cancelled and never sent" in operator.post(path, note=" ", expect=422)
    seen = operator.post(path, note="Paid in cash.")
    assert "olga marked this run done. No check confirmed the result. Paid in cash." in seen
    assert "Completed" not in seen


def test_withdrawing_and_retrying(site, shop, support):
    run = site.agent.start(on_failure="escalate")
    shop.faults.decline("POST /shipments")
    run.add(charge())
    support.post(f"{run.path}/steps/charge/withdraw")
    run.add(ship())
    site.work()
    assert "Step failed" in support.get("/escalations")
    assert "repeats nothing" in support.get(f"{run.path}/steps/ship/retry")
    support.post(f"{run.path}/steps/ship/retry")
    site.work()
    assert run.steps == {"charge": "cancelled", "ship": "succeeded"}


def test_an_unknown_outcome_shows_the_evidence_and_checking_comes_first(
    site, shop, unknown, support
):
    seen = support.get(unknown.path)
    assert f"Request key {unknown.step('payout')['idempotency_key']}" in seen
    assert "POST /payouts" in seen
    assert "Check now Resolve" in seen
    assert "retry" not in offered(seen)
    lookups = len(shop.requests("GET /payouts"))
    support.post(f"{unknown.path}/steps/payout/check")
    site.work()
    assert len(shop.requests("GET /payouts")) == lookups + 1


def test_resolving_takes_evidence(unknown, support):
    path = f"{unknown.path}/steps/payout/resolve"
    support.post(path, outcome="succeeded", note="", expect=422)
    seen = support.post(
        path, outcome="succeeded", note="Bank portal", **{"identifier.payout_id": "po_9"}
    )
    assert "Resolved by sam: Bank portal" in seen
    assert unknown.step("payout")["identifiers"] == {"payout_id": "po_9"}


def test_an_identifier_that_was_left_out_is_added_later(unknown, support, viewer):
    step = f"{unknown.path}/steps/payout"
    support.get(f"{step}/identify", expect=409)
    assert "Add identifiers" in support.post(f"{step}/resolve", outcome="succeeded", note="Phone")
    assert "Confirmed by a person" in viewer.get(unknown.path)
    found = {"note": "Bank portal", "identifier.payout_id": "po_9"}
    viewer.post(f"{step}/identify", expect=403, **found)
    assert "Type an identifier" in support.post(f"{step}/identify", note="Portal", expect=422)
    assert "Add identifiers" not in support.post(f"{step}/identify", **found)
    assert unknown.step("payout")["identifiers"] == {"payout_id": "po_9"}


def test_an_agents_step_takes_any_new_identifier_and_keeps_those_it_has(site, support):
    run = site.agent.start(label())
    site.approve(run, "label")
    run.do("claim", "label", claim_id="c1")
    run.do("report", "label", claim_id="c1", outcome="unknown", identifiers={"job": 7})
    support.post(f"{run.path}/steps/label/resolve", outcome="succeeded", note="In the tray")
    path, note = f"{run.path}/steps/label/identify", "On the label"
    refused = support.post(path, other_name="job", other_value="8", note=note, expect=422)
    assert "The provider gave this one" in refused
    support.post(path, other_name="barcode", other_value="0042", note=note)
    assert run.step("label")["identifiers"] == {"job": 7, "barcode": "0042"}


def test_sending_an_unknown_again_warns_at_every_turn(site, unknown, support):
    path = f"{unknown.path}/steps/payout/resolve"
    assert "may duplicate it" in support.get(path)
    site.wait("3m")
    support.post(path, outcome="failed", note="Not in the portal", retry="on")
    assert "Approving may duplicate it" in support.get(f"{unknown.path}/steps/payout")


@pytest.mark.parametrize(("remedy", "status"), [("complete", "succeeded"), ("accept", "partial")])
def test_a_partial_step_is_completed_or_accepted(site, shop, support, remedy, status):
    shop.faults.fail_notification()
    run = site.agent.start(ticket())
    site.work()
    path = f"{run.path}/steps/ticket/{remedy}"
    assert "Done ticket Not done notification" in support.get(path)
    support.post(path, note="Agreed with her.")
    site.work()
    assert run.steps["ticket"] == status
    assert ("partial", "ticket") not in run.escalations


def test_only_a_manager_resumes_with_more_budget(site, operator, manager):
    site.apply(rules=[ALLOW_ALL])
    run = site.agent.start(charge(), budget={"spend": {"USD": 5000}})
    site.work()
    path, budget = f"{run.path}/resume", {"steps": 100, "time": "1d"}
    assert "resume" not in offered(operator.get(run.path))
    operator.get(path, expect=403)
    assert manager.get(path).value("USD") == "50.00"
    assert "larger budget" in manager.post(path, **budget, USD="60", expect=422)
    assert "must be a duration" in manager.post(path, steps=1, time="2", USD="90", expect=422)
    manager.post(path, **budget, USD="90,00")
    site.work()
    assert "Spend $84.00 of $90.00" in manager.get(run.path)
    assert run.status == "completed"


@pytest.mark.parametrize(("given", "answer"), [({"option": "1"}, "Half"), ({"answer": "No"}, "No")])
def test_a_question_is_answered_with_an_option_or_in_words(site, operator, given, answer):
    run = site.agent.start()
    question = run.do("escalate", reason="Refund?", options=["All", "Half"])["escalations"][0]
    path = f"{run.path}/questions/{question['id']}"
    assert operator.get("/escalations").links_to(path)
    assert "The answer is empty" in operator.post(path, expect=422)
    operator.post(path, **given)
    assert run.read()["escalations"][0]["answer"] == answer


def test_escalations_come_oldest_first_with_cause_checks_and_effects(site, shop, manager):
    busy_day(site, shop)
    seen = manager.get("/escalations")
    titles = re.findall(r"data-row><bdi>([^<]*)", seen.html)
    assert titles[0] == "Pay the supplier"
    assert titles[-1] == "Return of order 1007"
    budget = manager.get("/escalations", kind="budget")
    assert "Not met: Order has shipped In the world Charge order 1006, $84.00 Verified" in budget
    assert offered(budget) == {"resume", "compensate", "mark-done"}
    assert "{" not in seen


def test_the_history_tells_every_event_in_words(finished, support):
    support.post(f"{finished.path}/notes", note="Rang the customer.")
    assert "Rang the customer." in support.get(finished.path)
    short = support.get(f"{finished.path}/history")
    assert "olga approved Charge order 1042" in short
    assert "sam added a note Rang the customer." in short
    assert "Attempt 1" not in short
    full = support.get(f"{finished.path}/history", full=1)
    assert full.text.count("Recorded as") == models.Event.objects.filter(run=finished.id).count()


def test_the_list_finds_runs_by_identifier_status_and_day(site, finished, viewer):
    other = site.agent.start(charge("2"))
    for query in ({"q": "CH_1"}, {"status": "completed"}):
        seen = viewer.get("/runs", **query)
        assert (seen.links_to(finished.path), seen.links_to(other.path)) == (True, False)
    assert "No run matches" in viewer.get("/runs", until="2020-01-01")
    assert "Enter a valid date" in viewer.get("/runs", since="soon")


def test_a_wrong_address_is_not_found(finished, viewer):
    for path in ("/runs/nonsense", f"{finished.path}/steps/nothing", f"/runs/{'0' * 32}/history"):
        assert "There is nothing here" in viewer.get(path, expect=404)
