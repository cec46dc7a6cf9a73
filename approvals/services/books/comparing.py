"""Comparing steps with records, a batch at a time, and ending the reconciliation."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from approvals import models
from approvals.catalog.books import CatalogBooks
from approvals.engine import leases
from approvals.engine.books_outbox import follow_reconciliation
from approvals.engine.changes import changing
from approvals.engine.record import record_system_event
from approvals.saga.actors import SYSTEM
from approvals.saga.books.judging import AGREED, NOT_JUDGED, Sight, judge_step, judge_stray
from approvals.saga.books.records import Outcome, Total
from approvals.saga.calls.booked import settle_from_books
from approvals.saga.values import JsonObject
from approvals.saga.vocabulary import NO_EFFECT
from approvals.services.books import entries, nameless
from approvals.services.books.findings import Findings
from approvals.services.books.progress import Phase, enter, save
from approvals.services.books.subjects import Subject, place_strays, subjects_after

Source = models.Reconciliation.Source


def batch_compare(reconciliation: models.Reconciliation, books: CatalogBooks) -> None:
    if not reconciliation.position:
        _begin(reconciliation, books)
    subjects = subjects_after(reconciliation, reconciliation.position["after"])
    if not subjects:
        _end(reconciliation)
        return
    listed = (reconciliation.listed_since, reconciliation.listed_until)
    sight = Sight(reconciliation.started_at, books.spec.lag, *listed, reconciliation.complete)
    steps = [one for one in subjects if one.step and one.step.action in books.spec.actions]
    strays = [one for one in subjects if one.name.startswith(entries.STRAY)]
    judged = [one for one in steps if _is_of_period(reconciliation, books, one)]
    for subject in judged:
        _judge_step(reconciliation, books, sight, subject)
    place_strays(strays, books.step_connections)
    _judge_strays(reconciliation, sight, strays)
    with transaction.atomic():
        save(reconciliation, position={"after": subjects[-1].name})
        nameless.note_nameless(reconciliation, books, sight, steps)
        findings = Findings(reconciliation, books, sight, [*steps, *strays])
        for subject in steps:
            findings.claim_records(subject)
        for subject in (*judged, *strays):
            subject.judgement = findings.follow(subject)
        opened, closed = findings.store()
        records = Counter(one.team for one in subjects for _ in one.records)
        counted = [one for one in (*judged, *strays) if _counts(reconciliation, one)]
        save(
            reconciliation,
            totals=_summed([*reconciliation.totals, *_totals_of(counted)]),
            opened=reconciliation.opened + opened.total(),
            closed=reconciliation.closed + closed.total(),
            by_team=_by_team(reconciliation, records=records, opened=opened, closed=closed),
        )


@transaction.atomic
def reconciliation_abandon(reconciliation: models.Reconciliation, why: str) -> None:
    save(reconciliation, problem=f"{reconciliation.problem} {why}".strip())
    _end(reconciliation)


@transaction.atomic
def _begin(reconciliation: models.Reconciliation, books: CatalogBooks) -> None:
    save(reconciliation, position={"after": entries.STEP})
    entries.name_subjects(reconciliation, books.spec.actions)
    entries.analyze(reconciliation)
    save(reconciliation)  # That took some of the lease.


@transaction.atomic
def _end(reconciliation: models.Reconciliation) -> None:
    complete = reconciliation.complete and not reconciliation.problem
    enter(reconciliation, Phase.ENDED, ended_at=timezone.now(), complete=complete, waiting="")
    models.BookEntry.objects.filter(reconciliation=reconciliation).delete()
    models.Statement.objects.filter(reconciliation=reconciliation).delete()
    leases.hand_back(reconciliation, due_at=None)
    follow_reconciliation(reconciliation)
    _record_end(reconciliation)


def _record_end(ended: models.Reconciliation) -> None:
    """For everyone, and apart from that for each team to whose runs it made a difference."""
    told = {"reconciliation": ended.id, "books": ended.books}
    told |= {"complete": ended.complete, "problem": ended.problem}
    rest = {name: getattr(ended, name) for name in ("opened", "closed", "settled")}
    for team, part in sorted(ended.by_team.items()):
        if any((own := {name: part.get(name, 0) for name in rest}).values()):
            record_system_event("reconciliation.ended", SYSTEM, team, **told, **own, team=team)
            rest = {name: rest[name] - own[name] for name in rest}
    record_system_event("reconciliation.ended", SYSTEM, **told, **rest)


def _by_team(reconciliation: models.Reconciliation, **more: Counter[str]) -> JsonObject:
    parts = {team: Counter(part) for team, part in reconciliation.by_team.items()}
    for name, counts in more.items():
        for team in filter(None, counts):
            parts.setdefault(team, Counter())[name] += counts[team]
    return parts


def _was_sent_in_period(reconciliation: models.Reconciliation, subject: Subject) -> bool:
    sent_at = subject.step.sent_at if subject.step else None
    return sent_at is not None and reconciliation.since <= sent_at < reconciliation.until


def _is_of_period(
    reconciliation: models.Reconciliation, books: CatalogBooks, subject: Subject
) -> bool:
    if any(subject.in_period) or _was_sent_in_period(reconciliation, subject):
        return True
    # A record without a time was made long after its step, if the provider lists it since then.
    listing, sent_at = books.spec.listing, subject.step.sent_at if subject.step else None
    is_earlier = sent_at is not None and sent_at < reconciliation.listed_since
    return is_earlier and None in subject.in_period and bool(listing and "since" in listing.uses)


def _counts(reconciliation: models.Reconciliation, subject: Subject) -> bool:
    """In one period only: the provider's date decides, and the step's where that is not known."""
    step, stands = subject.step, any(record.stands for record in subject.records)
    if not stands and (step is None or step.status in NO_EFFECT):
        return False  # Neither side says that anything happened.
    if any(subject.in_period) or set(subject.in_period) == {False}:
        return any(subject.in_period)
    return _was_sent_in_period(reconciliation, subject)


def _judge_step(
    reconciliation: models.Reconciliation, books: CatalogBooks, sight: Sight, subject: Subject
) -> None:
    step = subject.step
    assert step
    if (part := books.part_of(step.action)) not in reconciliation.listed_parts:
        sight = replace(sight, is_complete=False)
        if step.took_effect and not reconciliation.problem:
            save(reconciliation, problem=f"The file lists no {part}s, and steps have made some.")
    subject.judgement = judge_step(step, subject.records, sight)
    if (record := subject.judgement.settles) is None or step.erased_at:
        return
    voucher = reconciliation.asked_by if reconciliation.source == Source.FILE else ""
    with transaction.atomic():
        save(reconciliation)
        with changing(step.run_id) as (run, world):
            about = {"books": books.name, "voucher": voucher}
            stored = run.steps[step.key]
            is_settled = settle_from_books(run, world, stored, record, sends=step.sends, **about)
        if is_settled:
            subject.judgement = AGREED
            by_team = _by_team(reconciliation, settled=Counter([subject.team]))
            save(reconciliation, settled=reconciliation.settled + 1, by_team=by_team)


def _judge_strays(
    reconciliation: models.Reconciliation, sight: Sight, strays: Sequence[Subject]
) -> None:
    has_nameless = bool(strays) and nameless.has_nameless(reconciliation)
    for subject in strays:
        # Without a record, it is an earlier finding whose record was not listed this time.
        subject.judgement = judge_stray(subject.records[0]) if subject.records else AGREED
        if subject.judgement.kind and (
            not any(subject.in_period)
            or (has_nameless and nameless.may_be_a_steps(reconciliation, sight, subject.records[0]))
        ):
            subject.judgement = NOT_JUDGED


def _totals_of(subjects: Iterable[Subject]) -> Iterable[Total]:
    for subject in subjects:
        step, outcome = subject.step, subject.judgement.outcome
        agrees = outcome == Outcome.AGREED
        currency = (step and step.currency) or next((r.currency for r in subject.records), "")
        ours = step.amount or 0 if step and step.took_effect and not agrees else 0
        yield Total(currency, outcome, 1, ours, team=subject.team)
        for record in subject.records:
            if record.stands and record.amount:
                # A step without money, such as a refund in full, agrees with any amount.
                amounts = (record.amount * agrees, record.amount)
                yield Total(record.currency, outcome, 0, *amounts, team=subject.team)


def _summed(totals: Iterable[Total]) -> tuple[Total, ...]:
    sums: dict[tuple[str, Outcome, str], tuple[int, int, int]] = {}
    for one in totals:
        count, ours, theirs = sums.get(which := (one.currency, one.outcome, one.team), (0, 0, 0))
        sums[which] = (count + one.count, ours + one.ours, theirs + one.theirs)
    return tuple(
        Total(currency, outcome, *figures, team=team)
        for (currency, outcome, team), figures in sorted(sums.items())
    )
