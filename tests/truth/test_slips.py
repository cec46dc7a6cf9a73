"""What the provider says under a mistyped identifier is not its word on this step."""

import pytest

from tests.engine.test_typed_identifiers import UNTIED, name
from tests.support.catalogs import ALLOW_ALL, charge
from tests.truth.test_masking import OTHER, read_by_a_viewer
from tests.truth.test_outcomes import NOT_THERE

STRANGER = {"order_id": "stranger", "amount": 5, "currency": "USD", "iban": "GB29-7734x"}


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
    undo = {"args": {"charge_id": "${identifiers.payment}"}}
    two = {"identifiers": {"payment": "result.id"}, "undo": undo}
    site.apply(rules=[ALLOW_ALL], charge_card=UNTIED | two)
    shop.faults.drop("POST /charges", committed=True)
    run = site.support.on(site.agent.start(charge()))
    site.work()
    shop.books.add("charges", STRANGER)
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
