"""An identifier that a person typed never gets somebody else refunded."""

import runpy
from pathlib import Path

import pytest
from django.db import connection

from approvals import migrations, models
from tests.pages.visitors import Visitor
from tests.support.catalogs import BLIND, charge, ship

# The provider's record does not name our request, so only a person can tie the two together.
UNTIED = {"idempotency": None, "lookup": None, "callback": None, "request": {"json": {"ref": None}}}


@pytest.fixture
def lost(site, shop, routine):
    """Three charges: ch_1 is another run's, ch_2 this one's, and ch_3 a stranger's."""

    def start(*later, changes=UNTIED):
        routine(charge_card=changes)
        site.agent.start(charge("1"), title="Another customer")
        site.work()
        shop.faults.drop("POST /charges", committed=True)
        run = site.support.on(site.agent.start(charge("2"), *later))
        site.work()
        shop.books.add("charges", {"order_id": "stranger", "amount": 5, "currency": "USD"})
        assert run.steps["charge"] == "unknown"
        return run

    return start


def name(run, charge_id, **more):
    found = {"outcome": "succeeded", "identifiers": {"charge_id": charge_id}, "note": "Seen."}
    return run.do("resolve", "charge", **found, **more)


def refunded(shop):
    return [refund["charge_id"] for refund in shop.effects("refunds")]


def test_an_identifier_that_another_step_has_is_refused(lost):
    run = lost()
    refusal = name(run, "ch_1", expect=409)
    assert (refusal["code"], refusal["field"]) == ("identifier_taken", "identifiers.charge_id")
    typed = {"outcome": "succeeded", "note": "My words", "identifier.charge_id": "ch_1"}
    seen = Visitor("sam").post(f"{run.path}/steps/charge/resolve", expect=409, **typed)
    assert "belongs to a step of another run, “Another customer”" in seen
    assert seen.form().fields["note"] == ["My words"]
    name(run, "ch_9")
    assert name(run, "ch_1", expect=409)["code"] == "identifier_taken"


def test_a_rollback_waits_for_the_record_and_for_someone_who_has_seen_it(site, shop, lost):
    run = lost(ship("2"))
    shop.faults.decline("POST /shipments")
    name(run, "ch_3")
    site.wait("1m")
    undo, step = run.step("undo:charge"), run.step("charge")
    assert [hold["kind"] for hold in undo["holds"]] == ["typed_identifier"]
    assert (step["vouched"], step["typed"]["record"]["saw"]["order_id"]) == (True, "stranger")
    assert "stranger" in Visitor("olga").get(f"{run.path}/steps/undo:charge")
    item = f"{models.Step.objects.get(key='undo:charge').id}:{undo['revision']}"
    in_bulk = Visitor("olga").get("/approvals/bulk", decision="approve", items=item)
    assert "Nothing here is left to approve" in in_bulk

    name(run, "ch_2")
    assert run.steps["undo:charge"] == "waiting"
    site.work()
    late = {"decision": "approve", "revision": undo["revision"], "expect": 409}
    site.operator.on(run).do("decision", "undo:charge", **late)
    assert refunded(shop) == []
    site.approve(run, "undo:charge")
    assert (run.status, refunded(shop)) == ("compensated", ["ch_2"])
    assert name(run, "ch_3", expect=409)["code"] == "wrong_status"


@pytest.mark.parametrize("form", ["/compensate", "/steps/charge/undo"])
def test_a_form_that_showed_the_record_needs_no_approval(site, shop, lost, form):
    run, sam = lost(), Visitor("sam")
    name(run, "ch_2")
    early = sam.get(run.path + form)
    assert "has not been asked for its record yet" in early
    site.work()
    again = sam.send(early.form())
    assert "The provider's record. Is it this step's, for $84.00?" in again
    assert "undo:charge" not in run.steps
    sam.send(again.form())
    site.work()
    assert refunded(shop) == ["ch_2"]


def test_without_a_record_nothing_is_sent_until_it_is_corrected(site, shop, lost):
    run, sam = lost(), Visitor("sam")
    name(run, "ch_22")
    run.do("compensate")
    site.work()
    assert "The provider has no such record" in run.step("undo:charge")["detail"]
    run.do("retry", "undo:charge")
    site.work()
    assert (run.escalations, shop.requests("POST /refunds")) == (
        [("undo_failed", "undo:charge")],
        [],
    )

    correcting = f"{run.path}/steps/charge/identify"
    assert sam.get(run.path).links_to(correcting)
    sam.post(correcting, note="A slip.", **{"identifier.charge_id": "ch_2"})
    site.work()
    assert "The provider's record" in sam.get(f"{run.path}/steps/undo:charge/retry")
    sam.post(f"{run.path}/steps/undo:charge/retry")
    site.work()
    assert (run.status, refunded(shop)) == ("compensated", ["ch_2"])


def test_a_provider_that_cannot_be_asked_stops_the_undo(site, shop, lost):
    run = lost()
    shop.faults.answer("GET /charges/{id}", 503, times=None)
    name(run, "ch_2")
    run.do("undo", "charge")
    site.wait("1s")
    assert "could not be asked" in run.step("undo:charge")["detail"]
    assert refunded(shop) == []


def test_a_record_that_names_the_request_needs_nobody(site, shop, lost):
    run = lost(changes={"idempotency": None, "lookup": None, "callback": None})
    name(run, "ch_2")
    run.do("compensate")
    site.work()
    assert (run.status, refunded(shop)) == ("compensated", ["ch_2"])
    assert (run.step("charge")["typed"], run.step("charge")["vouched"]) == (None, False)


def test_without_verify_the_form_warns_and_a_sent_undo_fixes_the_identifier(site, shop, lost):
    run = lost(changes=BLIND | {"idempotency": None})
    name(run, "ch_3")
    name(run, "ch_2")
    assert "compare it yourself" in Visitor("sam").get(f"{run.path}/compensate")
    shop.faults.drop("POST /refunds", committed=True)
    shop.faults.answer("GET /refunds", 503, times=None)
    run.do("compensate")
    site.work()
    assert name(run, "ch_3", expect=409)["code"] == "already_sent"
    assert refunded(shop) == ["ch_2"]


def test_what_the_provider_said_cannot_be_corrected(site, routine):
    run = site.support.on(site.agent.start(charge()))
    site.work()
    assert name(run, "ch_7", expect=409)["code"] == "wrong_status"


def test_what_was_typed_before_the_upgrade_is_checked_too(site, shop, lost):
    run = lost()
    name(run, "ch_3")
    models.Step.objects.update(typed=None, probes={})
    (migration,) = Path(migrations.__file__).parent.glob("*_forms_and_typed_identifiers.py")
    with connection.cursor() as cursor:
        cursor.execute(runpy.run_path(str(migration))["MARK_TYPED"])
    run.do("compensate")
    site.work()
    assert (run.steps["undo:charge"], refunded(shop)) == ("needs_approval", [])
