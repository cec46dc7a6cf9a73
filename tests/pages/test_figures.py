"""The tables behind the overview stay equal to the runs, whatever happens to the counting."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from approvals import models
from approvals.models.figures import DAY
from approvals.services.overview import figures
from approvals.services.overview.figures import figures_catch_up, figures_rebuild
from approvals.services.runs.steps import step_decide
from tests.pages.stories import busy_day
from tests.support.catalogs import charge, refund


def tallies(*wanted):
    counts = Counter()
    for one in models.Tally.objects.filter(span=DAY):
        if not wanted or one.figure in wanted:
            counts[one.figure, one.name, one.outcome] += one.count
    return dict(counts)


def from_nothing():
    models.Counted.objects.all().delete()
    models.Tally.objects.all().delete()
    figures_rebuild()
    return tallies()


def test_small_passes_repeats_and_a_rebuild_all_count_the_same(site, shop, monkeypatch):
    busy_day(site, shop)
    monkeypatch.setattr(figures, "EVENTS_PER_PASS", 40)
    monkeypatch.setattr(figures, "RUNS_PER_STATEMENT", 4)
    figures_catch_up()
    assert models.TallyCursor.objects.get().complete_at is None
    for _ in range(models.Event.objects.count() // 40 + 2):
        figures_catch_up()
    counted = tallies()
    assert counted["ended", "", "completed"] == 1
    assert figures_rebuild() == models.Run.objects.count()
    assert tallies() == counted == from_nothing()


def test_a_run_that_is_undone_later_moves_to_its_new_ending(site):
    run = site.agent.start(charge())
    site.approve(run, "charge")
    figures_catch_up()
    assert tallies("ended") == {("ended", "", "completed"): 1}
    site.skip("2d")
    site.support.on(run).do("compensate", note="Cancelled.")
    site.work()
    figures_catch_up()
    assert tallies("ended") == {("ended", "", "compensated"): 1}
    assert not models.Tally.objects.filter(outcome="succeeded").exclude(amount=0)


def test_a_refund_that_fails_later_is_no_longer_money_moved(site, shop):
    site.approve(site.agent.start(charge()), "charge")
    run = site.agent.start(refund())
    site.approve(run, "refund")
    figures_catch_up()
    assert tallies()["settled", "refund_order", "succeeded"] == 1
    shop.reverse(run.step("refund")["identifiers"]["refund_id"])
    site.support.on(run).do("check", "refund")
    site.work()
    figures_catch_up()
    assert ("settled", "refund_order", "succeeded") not in tallies()
    assert tallies("open", "let_down", "ended") == {
        ("open", "refund_order", "unknown"): 1,
        ("let_down", "refund_order", ""): 1,
        ("ended", "", "completed"): 1,
    }


def test_a_pass_that_dies_leaves_nothing_half_counted(site, monkeypatch):
    site.agent.start(charge())
    with monkeypatch.context() as patch:
        patch.setattr(figures, "_without", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            figures_catch_up()
    assert tallies() == {}
    figures_catch_up()
    assert tallies() == {("open", "charge_card", "needs_approval"): 1}


def test_a_change_that_commits_after_a_later_one_is_still_counted(committing_site):
    site, written, go_on = committing_site, threading.Event(), threading.Event()
    slow, quick = site.agent.start(charge("1")), site.agent.start(charge("2"))

    def reject_slowly():
        with transaction.atomic():
            step_decide(
                models.User.objects.get(username="mia").as_actor(),
                slow.id,
                "charge",
                "reject",
                1,
                "No.",
            )
            written.set()
            go_on.wait(20)
        connection.close()

    with ThreadPoolExecutor() as threads:
        rejecting = threads.submit(reject_slowly)
        assert written.wait(20)
        site.operator.on(quick).reject("charge")
        figures_catch_up()
        assert tallies("reviewer") == {("reviewer", "olga", "reject"): 1}
        go_on.set()
        rejecting.result()
    figures_catch_up()
    assert tallies("reviewer", "open").keys() == {
        ("reviewer", by, "reject") for by in ("olga", "mia")
    }


def test_a_second_worker_leaves_the_counting_to_the_first(committing_site):
    committing_site.agent.start(charge())

    def count_too():
        figures_catch_up()
        connection.close()

    with ThreadPoolExecutor() as threads, transaction.atomic():
        figures_catch_up()
        threads.submit(count_too).result(10)
    assert tallies() == {("open", "charge_card", "needs_approval"): 1}
