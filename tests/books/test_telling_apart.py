"""Records that lack an id, a key or a time: none may hide behind another."""

from datetime import timedelta

import pytest
from django.utils import timezone

from approvals.saga.actors import SYSTEM
from approvals.services.books import comparing
from approvals.services.books.starting import reconciliation_start
from tests.books.helpers import (
    LISTING,
    NO_WAY_TO_ASK,
    charged,
    finish,
    found,
    keep_books,
    open_items,
    reconciled,
    twin_of,
)
from tests.support.commands import oversight

BY_KEY = {"idempotency_key": "result.ref"}
COLUMNS = {name: name for name in ("id", "ref", "amount", "currency", "status")}


def reshaped(fields):
    money = '"amount": r.amount, "currency": r.currency, "status": r.status'
    return LISTING | {"select": f"body.data.map(r, {{{fields}, {money}}})"}


@pytest.fixture
def upload(site, tmp_path):
    def reconcile(*lines, headings="id,ref,amount,currency,status"):
        (tmp_path / "export.csv").write_text("\n".join((headings, *lines)))
        site.skip("11m")
        return oversight("reconcile", "charges", "--file", tmp_path / "export.csv")

    return reconcile


def test_a_line_without_a_key_may_be_that_of_a_step_with_no_reply_yet(site, shop, upload):
    keep_books(site, {"charge_card": {"lookup": None, "retry": {"backoff": "1h"}}}, columns=COLUMNS)
    shop.faults.drop("POST /charges", committed=True)
    (run,) = charged(site)
    upload("ch_1,,84.00,USD,settled", "ch_2,,5.00,USD,settled", "ch_3,other,84.00,USD,settled")
    assert run.steps == {"charge": "running"}
    assert [one[:2] for one in found(site)] == [("unrecorded", "ch_2"), ("unrecorded", "ch_3")]


@pytest.fixture
def retried(site, shop):
    """Its second attempt, two hours after the first, made ch_1 and got no reply."""
    action = {"lookup": None, "retry": {"backoff": "15m"}}
    keep_books(site, {"charge_card": action}, columns=COLUMNS | {"time": "time"})
    shop.faults.answer("POST /charges", 503, retry_after=3600)
    (run,) = charged(site)
    shop.faults.drop("POST /charges", committed=True)
    site.skip("2h")
    site.work()
    assert (run.steps, len(shop.effects("charges"))) == ({"charge": "running"}, 1)
    return run


def start_with_keyless_lines(site, since=None):
    rest = f"USD,settled,{timezone.now().isoformat()}"
    data = f"id,ref,amount,currency,status,time\nch_1,,84.00,{rest}\nch_2,,5.00,{rest}".encode()
    site.skip("11m")
    return reconciliation_start(SYSTEM, "charges", file=data, since=since).id


@pytest.mark.parametrize("hours", [None, 1, 3])
def test_a_line_without_a_key_may_be_that_of_a_late_retry(site, retried, hours):
    finish(site, start_with_keyless_lines(site, hours and timezone.now() - timedelta(hours=hours)))
    assert found(site) == [("unrecorded", "ch_2")]


def test_a_late_retry_may_be_answered_after_the_lines_were_matched(site, retried, monkeypatch):
    def begin(*arguments, real=comparing._begin):
        site.wait("1h")
        real(*arguments)

    monkeypatch.setattr(comparing, "_begin", begin)
    finish(site, start_with_keyless_lines(site))
    assert (retried.steps, found(site)) == ({"charge": "succeeded"}, [("unrecorded", "ch_2")])


@pytest.mark.parametrize("hours", [None, 20])
def test_a_step_under_way_hides_no_line_from_long_after_its_last_attempt(site, retried, hours):
    site.skip("12h")
    finish(site, start_with_keyless_lines(site, hours and timezone.now() - timedelta(hours=hours)))
    assert found(site) == [("unrecorded", "ch_1"), ("unrecorded", "ch_2")]


def test_two_records_with_one_identifier_and_no_id_are_two(site, shop):
    listing = reshaped('"number": r.id, "charge": "ch_1"')
    keep_books(site, list=listing, match={"charge_id": "result.charge"})
    charged(site)
    for _ in range(2):
        twin_of(shop, "ch_1")
    assert (reconciled(site)["records"], found(site)) == (3, [("repeated", "ch_1")])


@pytest.mark.parametrize("batch", [1, 2, 1000])
def test_two_lines_with_one_id_are_two_if_their_amounts_differ(site, upload, monkeypatch, batch):
    monkeypatch.setattr("approvals.services.books.files.BATCH", batch)
    keep_books(site, columns=COLUMNS)
    charged(site)
    right, wrong = "ch_1,,84.00,USD,settled", "ch_1,,99.00,USD,settled"
    assert upload(right, right).status == 0
    assert upload(wrong, wrong, right, wrong).status == 1
    (item,) = open_items(site)
    assert sorted(one["money"]["amount"] for one in item["records"]) == [8400, 9900]


def test_lines_that_differ_only_in_a_column_that_is_not_read_are_two(site, shop, upload):
    keep_books(site, match=BY_KEY, columns={k: v for k, v in COLUMNS.items() if k != "id"})
    charged(site)
    rest = f"{shop.books.get('ch_1')['ref']},84.00,USD,settled"
    assert upload(f"ch_1,{rest}", f"ch_1,{rest}").status == 0
    assert upload(f"ch_1,{rest}", f"ch_2,{rest}").status == 1
    assert found(site) == [("repeated", "ch_1")]


def test_a_line_without_a_key_is_unrecorded_where_only_keys_are_matched(site, upload):
    keep_books(site, match=BY_KEY, columns=COLUMNS)
    upload("ch_9,,5.00,USD,settled", ",,5.00,,")
    assert found(site) == [("unrecorded", "ch_9")]


def test_a_second_record_without_a_time_is_found_in_a_later_period(site, shop):
    keep_books(site, list=reshaped('"id": r.id, "ref": r.ref'))
    charged(site)
    site.skip("2d")
    twin_of(shop, "ch_1")
    report = reconciled(site, since=timezone.now() - timedelta(days=1))
    assert (report["records"], found(site)) == (1, [("repeated", "ch_1")])


def test_the_first_line_of_a_file_settles_a_doubt_even_without_a_lag(site, shop, upload):
    keep_books(site, {"charge_card": NO_WAY_TO_ASK}, lag="0s", columns=COLUMNS | {"time": "time"})
    shop.faults.drop("POST /charges", committed=True)
    (run,) = charged(site)
    line = f"ch_1,{shop.books.get('ch_1')['ref']},84.00,USD,settled,{timezone.now().isoformat()}"
    assert upload(line, headings="id,ref,amount,currency,status,time").status == 0
    assert run.steps == {"charge": "succeeded"}
