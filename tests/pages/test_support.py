"""Search and the work list."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from approvals import models
from approvals.saga.actors import SYSTEM
from approvals.selectors.runs import searching
from tests.notifications.channels import mail
from tests.pages.stories import busy_day
from tests.support.catalogs import charge, email, refund, ship


def item(run, key):
    return str(models.Step.objects.get(run=run.id, key=key).id)


def test_an_order_number_gives_one_timeline_across_runs_newest_first(site, support):
    site.apply(notify=[mail()])
    paid = site.agent.start(charge("1042"), title="The sale")
    site.approve(paid, "charge")
    site.support.on(paid).do("notes", note="She rang.")
    site.agent.start(refund("1042"), title="The return")
    site.agent.start(charge("11042"), title="Another customer")
    seen = support.get("/search", q=" 1042 ")
    assert "2 runs on one timeline" in seen
    assert "Another customer" not in seen
    assert (
        seen.text.index("The return") < seen.text.index("She rang.") < seen.text.index("Verified")
    )
    assert all(offer in seen for offer in ("Undo", "Withdraw", "Nudge approvers", "Add a note"))
    assert "match in part" in support.get("/search", q="104")


def test_addresses_identifiers_and_keys_are_found_in_any_case(site, support):
    run = site.agent.start(charge(), email(args={"to": "Ada+Shop@Example.com"}), title="Hers")
    site.approve(run, "charge")
    paid = run.step("charge")
    for q in ("ada+shop@example.com", paid["identifiers"]["charge_id"], paid["idempotency_key"]):
        assert "Hers" in support.get("/search", q=q.upper()), q


def test_odd_searches_find_nothing_and_break_nothing(site, support):
    site.agent.start(charge())
    for q in ("%%%", "___", "abc(", "abc\\", "[a-z]{3}", "abc\0", "x" * 5000, "' OR 1=1 --", "ü"):
        assert "Nothing matches" in support.get("/search", q=q), q


def test_a_common_word_finds_the_same_runs_as_a_rare_one_would(site, support, monkeypatch):
    for order in range(3):
        site.agent.start(charge(str(order)), title=f"Parcel {order}")
    site.agent.start(title="Parcels")
    rare = support.get("/search", q="parcel").text, support.get("/runs", q="parcel").text
    assert "3 runs on one timeline" in rare[0]
    # Too many to read; then old enough to be read all the same; then too many for that too.
    limits = {"MAX_MATCHES_READ": 1, "LATEST_TERMS": 0, "MAX_OLD_MATCHES_READ": 1}
    for limit, value in limits.items():
        monkeypatch.setattr(searching, limit, value)
        seen = support.get("/search", q="parcel").text, support.get("/runs", q="parcel").text
        assert seen == rare, limit


@pytest.mark.parametrize("q", ["zoë", "müller-lüdenscheidt", "+49 170", "170/55", "job_"])
def test_whole_words_are_found_in_any_script_and_among_punctuation(site, support, q):
    site.agent.start(title="For Zoë Müller-Lüdenscheidt (+49 170/55), job_7")
    seen = support.get("/search", q=q)
    assert "1 run on one timeline" in seen
    assert "match in part" not in seen


def test_whole_words_come_from_their_index(site):
    with CaptureQueriesContext(connection) as captured:
        searching.matching(SYSTEM, "order 1042", whole_words=True)
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL enable_seqscan = off")
        cursor.execute(f"EXPLAIN {captured[-1]['sql']}")
        assert "term_words" in str(cursor.fetchall())


def test_a_long_run_shows_the_step_that_was_searched_for(site, support):
    site.agent.start(*(ship(f"A{order}X", key=f"ship-{order}") for order in range(20)))
    seen = support.get("/search", q="a0x")
    assert "A0X" in seen
    assert "shows 12 of its 20 steps" in seen


def test_an_owner_is_on_the_record_and_filters_the_list(site, shop, support, viewer):
    day = busy_day(site, shop)
    chosen = {"items": item(day.unknown, "payout"), "confirmed": "yes"}
    viewer.post("/work/assign", owner="sam", expect=403, **chosen)
    support.post("/work/assign", owner="vic", expect=422, **chosen)
    for _ in range(2):
        assert "Owner: sam" in support.post("/work/assign", owner="sam", **chosen)
    assert support.get("/work", owner="me").html.count(" data-row") == 1
    assert "Pay the supplier" not in support.get("/work", owner="nobody")
    assert "Owner: sam" not in support.post("/work/assign", owner="", **chosen)
    history = support.get(f"{day.unknown.path}/history").text
    assert history.count("sam took it") == history.count("without an owner") == 1


def test_clearing_needs_a_note_and_reports_on_each_item(site, shop, support):
    day = busy_day(site, shop)
    items = [item(day.remaining, "email"), item(day.unknown, "payout")]
    assert "Select one or more" in support.post("/work/clear")
    asked = support.post("/work/clear", items=items)
    assert "Clear 1 item" in asked
    assert "1 item is left out" in asked
    assert asked.links_to(f"{day.unknown.path}/steps/payout")
    assert items[1] not in asked.html
    hopeless = support.post("/work/clear", items=items[1:])
    assert "Nothing can be cleared" in hopeless
    assert "What was done" not in hopeless
    support.post("/work/clear", items=items, confirmed="yes", note=" ", expect=422)
    seen = support.send(asked.form(), note="She knows.")
    assert "Cleared 1 item." in seen
    assert "Fulfil order 1009" not in seen
    assert "Pay the supplier" in seen
