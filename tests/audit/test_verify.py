import json
from datetime import timedelta

import pytest
from django.db import DatabaseError, connection, transaction
from django.db.models import F

from approvals import models
from tests.support.catalogs import charge, refund
from tests.support.commands import as_database_owner, oversight


@pytest.fixture
def run(site):
    site.approve(site.agent.start(refund("7")), "refund")
    run = site.agent.start(charge(note="Zoë \u2028 \U0001f600"), input={"rate": 1e-7, "big": 1e18})
    site.approve(run, "charge")
    return run


@pytest.fixture
def events(run):
    return models.Event.objects.filter(run=run.id).order_by("sequence")


@pytest.fixture
def checkpoint(run, tmp_path):
    file = tmp_path / "checkpoint.jsonl"
    file.write_text(oversight("audit", "checkpoint").output)
    return file


def verify(*options):
    return oversight("audit", "verify", *options)


def rehash(events):
    """What a thorough forger does, for the run's head too."""
    previous = ""
    for event in events.all():
        event.content_digest = event.expected_content_digest()
        previous = event.hash = event.expected_hash(previous)
        event.save()
    models.Run.objects.filter(id=event.run_id).update(
        event_count=event.sequence, event_head=previous
    )


def test_an_untouched_record_holds_and_may_grow_beyond_its_checkpoint(site, run, checkpoint):
    site.support.on(run).do("notes", note="Later.")
    site.agent.start(charge("9"))
    count = models.Event.objects.count()
    assert verify("--checkpoint", checkpoint) == (
        0,
        f"The record holds: {count} events in 4 chains. It agrees with the checkpoint.\n",
    )


def test_agents_and_viewers_cannot_decide_and_an_altered_event_is_named(live, shop):
    run = live.agent.start(refund())
    for caller in (live.agent, live.add_person("vic", "viewer")):
        caller.on(run).approve("refund", expect=403)
    assert run.steps == {"refund": "needs_approval"}
    live.operator.on(run).approve("refund")
    assert live.processes.run("audit", "verify").returncode == 0

    granted = models.Event.objects.filter(kind="approval.granted")
    with pytest.raises(DatabaseError):
        granted.update(actor="vic")
    with as_database_owner():
        granted.update(actor="vic")
    verified = live.processes.run("audit", "verify")
    assert verified.returncode == 1
    assert verified.stdout.startswith(
        f"Event {granted.get().id} (number 4 of run {run.id}) was alt"
    )


@pytest.mark.parametrize(
    "change",
    [
        {"actor": "mallory"},
        {"payload": {"args": {"amount": 1}}},
        {"salt": "00"},
        {"kind": "approval.rejected"},
        {"actor_kind": "system"},
        {"at": F("at") - timedelta(microseconds=1)},
        {"step": None},
        {"hash": "0" * 64},
        {"actor": "mallory", "payload": None, "salt": ""},
    ],
    ids=lambda change: "+".join(change),
)
def test_a_change_to_any_column_is_named(events, change):
    with as_database_owner():
        events.filter(sequence=4).update(**change)
    status, output = verify()
    assert status == 1
    assert output.startswith(f"Event {events[3].id} (number 4 of run")
    assert output.endswith("The record is broken in 1 of 3 chains.")


def test_an_event_that_was_blanked_without_an_erasure_is_named(events):
    events.filter(sequence=4).update(actor="", payload=None, salt="")
    assert f"Event {events[3].id} (number 4 of run" in verify().output
    assert "no erasure is recorded" in verify().output


@pytest.mark.parametrize(
    ("removed", "named"),
    [({"sequence": 1}, 1), ({"sequence": 4}, 4), ({"sequence__gte": 8}, 8), ({}, 1)],
)
def test_removed_events_are_named(run, events, removed, named):
    with as_database_owner():
        events.filter(**removed).delete()
    assert verify().output.startswith(f"Number {named} of run {run.id} is missing")


@pytest.mark.parametrize("column", ["sequence", "id"])
def test_events_that_changed_places_are_named(events, column):
    third, fourth = (getattr(event, column) for event in events[2:4])
    with as_database_owner():
        for old, new in ((third, 10**9), (fourth, third), (10**9, fourth)):
            events.filter(**{column: old}).update(**{column: new})
    status, output = verify()
    assert (status, "moved" in output) == (1, True)


@pytest.mark.parametrize("head", [{"event_head": "0" * 64}, {"event_count": 3}])
def test_a_run_whose_head_disagrees_is_named(run, head):
    models.Run.objects.filter(id=run.id).update(**head)
    status, output = verify()
    assert (status, f"of run {run.id})" in output) == (1, True)


def test_only_a_checkpoint_exposes_a_rewritten_chain(events, checkpoint):
    with as_database_owner():
        events.filter(sequence=4).update(actor="mallory")
        rehash(events)
    assert verify().status == 0
    assert "the chain was rewritten" in verify("--checkpoint", checkpoint).output


def test_only_a_checkpoint_exposes_a_deleted_run(run, events, checkpoint):
    with as_database_owner():
        events.delete()
        models.Attempt.objects.filter(step__run=run.id).delete()
        for table in (models.Decision, models.SearchTerm, models.Step):
            table.objects.filter(run=run.id).delete()
        models.Run.objects.filter(id=run.id).delete()
    assert verify().status == 0
    output = verify("--checkpoint", checkpoint).output
    assert f"run {run.id} belongs to a run that was deleted" in output


def test_only_a_checkpoint_exposes_a_shortened_system_chain(checkpoint):
    with as_database_owner():
        models.Event.objects.filter(run=None).latest("sequence").delete()
    assert verify().status == 0
    assert "the system's chain is missing" in verify("--checkpoint", checkpoint).output


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_checkpoint_that_was_saved_on_windows_still_counts(checkpoint, encoding):
    checkpoint.write_bytes(checkpoint.read_text().replace("\n", "\r\n").encode(encoding))
    assert verify("--checkpoint", checkpoint).status == 0


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda lines: [], "line 1"),
        (lambda lines: lines[:-1], "cut short"),
        (lambda lines: lines[:2] + lines[3:], "line 4"),
        (lambda lines: [lines[0], *lines[-2:0:-1], lines[-1]], "line 3"),
        (lambda lines: lines * 2, "line 6"),
        (lambda lines: [lines[0], json.dumps({"chain": 1})], "line 2"),
    ],
)
def test_a_damaged_checkpoint_vouches_for_nothing(checkpoint, damage, said):
    checkpoint.write_text("\n".join(damage(checkpoint.read_text().splitlines())))
    status, output = verify("--checkpoint", checkpoint)
    assert (status, said in output) == (1, True), output


@pytest.mark.parametrize("table", ["approvals_event", "approvals_run"])
def test_the_database_refuses_to_truncate_the_events(transactional_db, table):
    with pytest.raises(DatabaseError, match="Cannot truncate"), transaction.atomic():
        connection.cursor().execute(f"TRUNCATE {table} CASCADE")
