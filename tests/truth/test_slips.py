"""What the provider says under a mistyped identifier is not its word on this step."""

import pytest

from tests.engine.test_typed_identifiers import UNTIED, name
from tests.engine.test_verification import deliver
from tests.pages.visitors import Visitor
from tests.support.catalogs import ALLOW_ALL, charge, step, ticket
from tests.truth.test_masking import OTHER, read_by_a_viewer
from tests.truth.test_outcomes import NOT_THERE, THERE, UNSEEN

STRANGER = {"order_id": "stranger", "amount": 5, "currency": "USD", "iban": "GB29-7734x"}
REFUND_IT = step(
    "refund_card", "back", {"charge_id": {"$from": "charge.identifiers.charge_id"}}, {}
)
CALLED_BACK = {"callback": {"match": {"charge_id": "result.id"}}}
BY_ANOTHER_NAME = {
    "identifiers": {"payment": "result.id"},
    "undo": {"args": {"charge_id": "${identifiers.payment}"}},
}


@pytest.fixture
def run(site, shop):
    """Its charge, ch_1, was paid and the reply lost. A stranger has ch_2."""
    site.apply(rules=[ALLOW_ALL], charge_card=UNTIED | {"sensitive": ["note"]})
    shop.faults.drop("POST /charges", committed=True)
    started = site.support.on(site.agent.start(charge(note="Private")))
    site.wait("2m")
    shop.books.add("charges", STRANGER)
    return started


@pytest.fixture
def contradicted(site, shop, run):
    shop.reverse("ch_2")
    name(run, "ch_2")
    site.work()
    assert run.escalations == [("reversed", "charge")]
    return run


def test_a_strangers_declined_charge_does_not_prove_that_this_one_failed(
    site, support, contradicted
):
    run = contradicted
    for path in (run.path, "/escalations", f"{run.path}/steps/charge/resolve"):
        seen = support.get(path)
        assert "Is it this step's, for $84.00?" in seen
        assert "stranger" in seen
    run.do("resolve", "charge", **NOT_THERE)
    site.wait("1m")
    assert (run.step("charge")["basis"], run.remaining) == ("person", {"charge": "unconfirmed"})
    assert "declined" not in support.get(run.path)


def test_a_correction_takes_the_strangers_record_off_the_step(site, contradicted):
    name(contradicted, "ch_1")
    assert "declined" not in str(contradicted.step("charge"))
    site.work()
    assert "stranger" not in str(contradicted.step("charge"))


@pytest.mark.parametrize("typed", [["ch_1"], ["ch_2", "ch_1"]])
def test_overruling_a_strangers_record_does_not_silence_the_steps_own(
    site, shop, contradicted, typed
):
    for charge_id in typed:
        name(contradicted, charge_id)
        site.work()
    shop.reverse("ch_1")
    contradicted.do("check", "charge")
    site.work()
    assert contradicted.escalations == [("reversed", "charge")]


def test_an_undo_that_a_correction_cannot_make_is_not_retried_with_the_slip(site, shop):
    site.apply(rules=[ALLOW_ALL], charge_card=UNTIED | {"verify": None})
    shop.faults.drop("POST /charges", committed=True)
    run = site.support.on(site.agent.start(charge()))
    site.work()
    shop.books.add("charges", STRANGER)
    name(run, "ch_2")
    run.do("compensate")
    name(run, 1)  # The undo takes only text.
    run.do("retry", "undo:charge")
    site.work()
    assert shop.effects("refunds") == []


def test_a_retry_is_not_settled_by_the_record_of_a_typed_identifier(site, shop, run):
    shop.faults.drop("POST /charges")
    run.do("resolve", "charge", **NOT_THERE, identifiers={"charge_id": "ch_2"}, retry=True)
    site.wait("1m")
    assert run.steps == {"charge": "unknown"}


@pytest.mark.parametrize("pasted", [" ch_3 ", "ch_3\u200b", "\ufeffch_3\n"])
def test_what_comes_along_with_a_paste_does_not_hide_whose_identifier_it_is(site, run, pasted):
    site.agent.start(charge("other"))
    site.work()
    assert name(run, pasted, expect=409)["code"] == "identifier_taken"
    name(run, pasted.replace("3", "1"))
    assert run.step("charge")["identifiers"] == {"charge_id": "ch_1"}
    assert name(run, pasted, expect=409)["code"] == "identifier_taken"


def test_a_viewer_is_not_shown_the_record_which_may_be_anybodys(site, support, contradicted):
    assert "GB29-7734x" in support.get(contradicted.path)
    assert read_by_a_viewer(site) == {}


def test_a_viewer_is_not_shown_the_title_of_the_run_that_has_the_identifier(site, shop, run):
    name(run, "ch_3")
    site.agent.start(charge("other", note=OTHER), title=f"Pay {OTHER}")
    site.work()
    run.do("compensate")
    site.work()
    assert OTHER in run.step("undo:charge")["detail"]
    assert read_by_a_viewer(site) == {}


def test_a_persons_no_is_not_confirmed_by_a_typed_identifier(site, shop, run):
    shop.reverse("ch_2")
    run.do("resolve", "charge", **NOT_THERE, identifiers={"charge_id": "ch_2"})
    site.wait("1m")
    assert (run.step("charge")["basis"], run.remaining) == ("person", {"charge": "unconfirmed"})


@pytest.mark.parametrize("corrected_first", [False, True])
def test_an_identifier_from_the_record_is_no_surer_than_the_typed_one(site, shop, corrected_first):
    run = slipped(site, shop, **BY_ANOTHER_NAME)
    name(run, "ch_2")
    site.work()
    moves = [lambda: run.do("compensate"), lambda: name(run, "ch_1")]
    for move in moves[::-1] if corrected_first else moves:
        move()
        site.work()
        assert shop.effects("refunds") == []
    if run.steps["undo:charge"] == "failed":
        run.do("retry", "undo:charge")
    site.approve(run, "undo:charge")
    assert [one["charge_id"] for one in shop.effects("refunds")] == ["ch_1"]


def slipped(site, shop, *later, others=None, **changes):
    """As `run`, under another catalog."""
    site.apply(rules=[ALLOW_ALL], charge_card=UNTIED | changes, **others or {})
    shop.faults.drop("POST /charges", committed=True)
    run = site.support.on(site.agent.start(charge(note="Private"), *later))
    site.wait("2m")
    shop.books.add("charges", STRANGER)
    return run


@pytest.mark.parametrize("changes", [{}, {"verify": None}])
def test_a_callback_under_a_slip_leaves_no_identifier_behind(site, shop, changes):
    run = slipped(site, shop, **CALLED_BACK, **BY_ANOTHER_NAME, **changes)
    name(run, "ch_2")
    deliver(site, shop.callback("ch_2"))
    site.work()
    name(run, "ch_1")
    run.do("compensate")
    site.work()
    assert "ch_2" not in str(run.step("charge"))
    assert shop.effects("refunds") == []


def test_a_strangers_callback_is_hidden_from_viewers_and_then_forgotten(site, shop, support):
    run = slipped(site, shop, **CALLED_BACK, verify=None, sensitive=["note"])
    name(run, "ch_2")
    shop.reverse("ch_2")
    deliver(site, shop.callback("ch_2"))
    assert "Is it this step's, for $84.00?" in support.get(f"{run.path}/steps/charge/resolve")
    assert read_by_a_viewer(site) == {}
    run.do("resolve", "charge", **NOT_THERE)
    assert "stranger" not in str(run.step("charge"))


def test_an_undo_made_from_the_records_body_relies_on_the_slip_too(site, shop):
    run = slipped(site, shop, undo={"args": {"charge_id": "${result.id}"}})
    run.do("resolve", "charge", **NOT_THERE, identifiers={"charge_id": "ch_2"})
    site.wait("1m")
    name(run, "ch_2")
    run.do("compensate")
    site.work()
    assert (run.steps["undo:charge"], shop.effects("refunds")) == ("needs_approval", [])


def test_a_found_identifier_that_is_sent_back_with_a_correction_is_typed(site, shop):
    run = slipped(site, shop, **BY_ANOTHER_NAME)
    name(run, "ch_2")
    site.work()
    half_corrected = run.step("charge")["identifiers"] | {"charge_id": "ch_1"}
    run.do("resolve", "charge", **THERE, identifiers=half_corrected)
    run.do("compensate")
    site.work()
    assert shop.effects("refunds") == []


def test_a_record_that_names_the_request_bears_out_only_what_it_holds(site, shop):
    untold = {"identifiers": {"payment": "result.payment"}, "request": {}}
    run = slipped(site, shop, **BY_ANOTHER_NAME | untold)
    run.do("resolve", "charge", **THERE, identifiers={"charge_id": "ch_1", "payment": "ch_2"})
    run.do("compensate")
    site.work()
    assert shop.effects("refunds") == []


def test_a_changed_record_is_shown_as_it_is_now_and_with_doubt(site, shop, run):
    name(run, "ch_2")
    site.work()
    shop.reverse("ch_2")
    run.do("check", "charge")
    site.work()
    seen = run.step("charge")
    assert seen["typed"]["record"]["saw"]["status"] == "declined"
    assert "may be about somebody else's record" in seen["message"]


def test_a_slip_that_was_refunded_is_not_passed_off_as_the_right_charge(site, shop, run):
    name(run, "ch_2")
    run.do("compensate")
    site.work()
    site.approve(run, "undo:charge")
    shop.reverse("ch_2")
    run.do("check", "charge")
    site.work()
    assert name(run, "ch_1", expect=409)["code"] == "already_sent"
    run.do("resolve", "charge", **THERE)


def test_an_undo_does_not_outlive_the_slip_that_it_was_made_from(site, shop, run):
    name(run, "ch_2")
    run.do("undo", "charge")
    shop.reverse("ch_2")
    site.work()
    run.do("resolve", "charge", **NOT_THERE)
    site.wait("1m")
    assert (run.steps["undo:charge"], shop.requests("POST /refunds")) == ("failed", [])


@pytest.mark.parametrize(("slip", "told"), [("ch_2", "Check that"), ("ch_22", "no such record")])
def test_a_later_step_that_refers_to_a_typed_identifier_is_held(site, shop, slip, told):
    run = slipped(site, shop, REFUND_IT)
    name(run, slip)
    site.work()
    (hold,) = run.step("back")["holds"]
    assert (hold["kind"], hold["step"]) == ("typed_identifier", "charge")
    assert told in hold["reason"]
    review = Visitor("olga").get(f"{run.path}/steps/back")
    assert ("stranger" if slip == "ch_2" else told) in review
    name(run, "ch_1")
    site.work()
    site.approve(run, "back")
    assert [one["charge_id"] for one in shop.effects("refunds")] == ["ch_1"]


def test_a_completion_does_not_hand_on_what_was_typed(site, shop):
    site.apply(rules=[ALLOW_ALL], notify_customer=UNSEEN)
    shop.faults.fail_notification()
    shop.faults.drop("POST /tickets/{id}/notify")
    run = site.support.on(site.agent.start(ticket()))
    site.work()
    run.do("complete", "ticket")
    site.wait("2m")
    run.do("resolve", "complete:ticket", **THERE, identifiers={"notification_id": "slip"})
    assert run.steps["ticket"] == "succeeded"
    assert "notification_id" not in run.step("ticket")["identifiers"]


def test_a_correction_reaches_a_later_step_that_was_edited(site, shop):
    fields = {"properties": {"reason": {"type": "string"}}}
    run = slipped(site, shop, REFUND_IT, others={"refund_card": {"args": fields}})
    name(run, "ch_2")
    site.work()
    edited = {"charge_id": "ch_2", "reason": "Late"}
    site.operator.on(run).do("edit", "back", args=edited, revision=1)
    name(run, "ch_1")
    site.approve(run, "back")
    assert run.step("back")["args"] == {"charge_id": "ch_1", "reason": "Late"}
    assert [one["charge_id"] for one in shop.effects("refunds")] == ["ch_1"]


@pytest.mark.parametrize("changes", [{}, {"verify": None}])
def test_a_retry_that_keeps_the_slip_is_held_and_says_so(site, shop, changes):
    run = slipped(site, shop, REFUND_IT, **changes)
    shop.faults.drop("POST /refunds", times=None)
    name(run, "ch_2")
    site.approve(run, *([] if changes else ["back"]))
    site.wait("1h")
    name(run, "ch_1")
    run.do("resolve", "back", **NOT_THERE, retry=True)
    site.operator.on(run).do("resume")
    site.work()
    (hold,) = run.step("back")["holds"]
    assert "another charge_id than “Charge order 1042” has now" in hold["reason"]


def test_a_run_is_not_done_if_a_later_step_went_out_with_the_slip(site, shop):
    run = slipped(site, shop, REFUND_IT)
    name(run, "ch_2")
    site.approve(run, "back")
    name(run, "ch_1")
    site.work()
    assert (run.status, run.escalations) == ("escalated", [("not_done", "back")])
    assert "somebody else's record" in Visitor("olga").get(run.path)
    site.operator.on(run).do("resume")
    site.work()
    assert run.status == "completed"


def test_the_review_of_a_later_step_promises_no_protection(site, shop):
    run = slipped(site, shop, REFUND_IT)
    name(run, "ch_22")
    site.work()
    review = Visitor("olga").get(f"{run.path}/steps/back")
    assert "Approving sends it all the same" in review
    assert "No undo is sent" not in review


def test_a_hold_does_not_outlast_the_outage_that_it_names(site, shop):
    run = slipped(site, shop, REFUND_IT)
    shop.faults.answer("GET /charges/{id}", 503)
    name(run, "ch_2")
    site.wait("5m")
    review = Visitor("olga").get(f"{run.path}/steps/back")
    assert "stranger" in review
    assert "could not be asked" not in review


def test_a_step_between_attempts_does_not_go_on_with_the_slip(site, shop):
    run = slipped(site, shop, REFUND_IT)
    shop.faults.answer("POST /refunds", 429, retry_after=60)
    name(run, "ch_2")
    site.approve(run, "back")
    name(run, "ch_1")
    site.wait("2m")
    assert run.steps["back"] == "failed"
    assert "ch_2" not in [one["charge_id"] for one in shop.effects("refunds")]
