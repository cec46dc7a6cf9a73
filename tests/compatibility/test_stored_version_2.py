"""The database of version 2 must migrate, read as it did, and go on from where it stood."""

from collections import Counter
from pathlib import Path

import pytest
from django.db import connection
from django.test import Client

from tests.batches.helpers import decide
from tests.books import helpers as books
from tests.compatibility.stored import (
    as_far_as,
    empty_for_no_reason,
    facts_of,
    opened,
    rows_in,
    steps_as_asked,
    take_up_the_first_runs,
    verify_record,
)
from tests.compatibility.stories import click_in_slack
from tests.evidence.helpers import attachments_of
from tests.pages.visitors import Visitor
from tests.rewinds import helpers as rewinds
from tests.slack.conftest import slack  # noqa: F401 - a fixture
from tests.statements.stories import work_through
from tests.support.catalogs import payout
from tests.things.catalogs import holds

STORED = Path(__file__).parent / "v2"
FACTS = facts_of(STORED)
RUNS, LISTS = FACTS["runs"], {path: reply["items"] for path, reply in FACTS["replies"].items()}


@pytest.fixture
def stored(transactional_db, postgres_server, clock, tmp_path, monkeypatch):
    with opened(STORED, FACTS, postgres_server, clock, tmp_path, monkeypatch) as site:
        monkeypatch.setenv("DEPOT_URL", site.shop.url)
        yield site


def test_every_row_is_kept_and_reads_as_it_did(stored):
    assert empty_for_no_reason(stored.rows) == []
    rows = rows_in(connection)
    assert [table for table, then in stored.rows.items() if rows.get(table, 0) < then] == []

    auditor = stored.callers["ida"]
    runs = {run["key"]: run for run in auditor.get("/runs", limit=100)["items"]}
    for key, then in RUNS.items():
        # The clock runs while a run works.
        assert as_far_as(runs[key], then) | {"used": None} == then | {"used": None}
    for path, then in FACTS["replies"].items():
        assert as_far_as(auditor.get(path), then) == then
    for caller in stored.callers.values():
        assert caller.get("/actions")["items"]
    verify_record(STORED)

    assert stored.run("batch").read(expect=404)["code"] == "run_not_found"  # another team's
    assert stored.run("sensitive", stored.callers["vic"]).read()["title"] == "From ••• to •••"


def test_its_pages_and_links_open(stored):
    ida = Visitor("ida")
    for key in ("batch", "offset", "rewinding", "scheduled", "staged"):
        assert RUNS[key]["title"] in ida.get(f"/runs/{RUNS[key]['id']}")
    pages = {
        f"/runs/{RUNS['evidence']['id']}/steps/email": "invoice.pdf",
        f"/rewinds/{LISTS['/rewinds'][0]['id']}": rewinds.NOTE,
        f"/books/reports/{LISTS['/reconciliations'][-1]['id']}": "$5.00",
        "/observations": "charge_card",
        "/pauses": "Until it is checked.",
        "/things?name=order:offset": "$64.00",
    }
    for path, words in pages.items():
        assert words in ida.get(path), path
    assert "Put back" in Visitor("fay").get(f"/runs/{RUNS['batch']['id']}")
    assert "will approve and reject as nina" in Visitor("nina").get(FACTS["slack_offer"])
    assert b'type="password"' in Client().get(FACTS["sign_in_link"], follow=True).content


def test_what_was_asked_for_then_is_recognised_and_counted(stored):
    clerk = stored.callers["clerk"]
    then = RUNS["offset"]
    again = clerk.post("/runs", key="offset", steps=steps_as_asked(then), expect=200)
    assert (again["id"], again["replayed"]) == (then["id"], True)
    again = stored.support.post("/requests", expect=200, **FACTS["requests"]["sam"])
    assert again["id"] == RUNS["requested"]["id"]
    assert len(clerk.post("/observations", **FACTS["observed"])["items"]) == 1
    assert len(stored.manager.get("/observations")["items"]) == 1

    for key in ("old_identity", "new_identity"):
        assert holds(clerk.start(payout(key, 1), key=f"{key}_again"), "payout") == ["duplicate"]
    stored.run("declared", clerk).do("claim", "book", claim_id="one")
    again = clerk.start(*steps_as_asked(RUNS["declared"]), key="again")
    assert holds(again, "book") == ["duplicate"]

    # Of the day's $50, the stored payouts have used $40.
    assert holds(clerk.start(payout("over", 1001), key="over"), "payout") == ["rule"]
    assert clerk.start(payout("within", 1000), key="within").steps == {"payout": "ready"}


def test_every_run_goes_on_and_nothing_is_sent_twice(stored, slack):  # noqa: F811
    shop, run = stored.shop, stored.run
    clerk, fay, lee, nina, ida = map(stored.callers.get, ("clerk", "fay", "lee", "nina", "ida"))

    work_through(stored)
    assert {one["status"] for one in ida.get("/reconciliations")["items"]} == {"disagrees"}
    assert [one["id"] for one in books.open_items(stored)] == [LISTS["/discrepancies"][0]["id"]]

    decide(fay, run("batch", fay), revision=RUNS["batch"]["batch"]["revision"])
    run("batch", fay).do("retry", "declined", note="The card is good now.")
    run("batch", fay).approve("declined")
    run("staged", nina).approve("charge")  # in Fay's place
    run("sensitive").approve("charge")
    run("evidence").approve("email")
    run("evidence", stored.agent).do("finish", stop="done")
    question = RUNS["form"]["escalations"][0]
    lee.post(f"/escalations/{question['id']}/answer", values={"boxes": 2})
    run("form", stored.agent).add({"action": "ship", "args": {"order_id": "form"}})
    run("declared", clerk).do("claim", "book", claim_id="one")
    run("declared", clerk).do("report", "book", claim_id="one", outcome="succeeded")
    run("rewinding").approve("undo:charge")
    run("offset").do("compensate", note="Returned.")
    run("second_address").do("compensate", note="They have not moved.")
    click_in_slack(FACTS["slack_click"])
    take_up_the_first_runs(stored)

    assert run("scheduled").steps == {"charge": "ready"}
    assert run("paused", fay).steps == {"refund_order": "ready"}
    (pause,) = (one for one in LISTS["/pauses"] if one["team"])
    fay.call("DELETE", f"/pauses/{pause['id']}")
    run("form", stored.agent).do("finish", stop="done")
    stored.skip("5m")
    rewinds.work(stored)

    undone = ["completed", "compensated", "compensating", "offset", "rewound", "rewinding"]
    expected = dict.fromkeys(RUNS, "completed")
    expected |= dict.fromkeys([*undone, "second_address"], "compensated")
    expected |= {"rejected": "cancelled", "expired": "cancelled", "marked_done": "marked_done"}
    runs = ida.get("/runs", limit=100)["items"]
    assert {one["key"]: one["status"] for one in runs} == expected
    assert [(one["status"], one["undone"]) for one in ida.get("/rewinds")["items"]] == [
        ("finished", 2)
    ]
    assert [one["agent"] for one in ida.get("/pauses")["items"]] == ["rogue"]

    def orders(kind):
        return Counter(effect["order_id"] for effect in shop.effects(kind))

    charged = [*undone, "budget", "half_approved", "accepted", "killed", "ready", "stray"]
    charged += ["scheduled", "sensitive", "slack", "staged"]
    charged += [f"batch_{step['key']}" for step in RUNS["batch"]["steps"]]
    assert orders("charges") == Counter(charged)
    assert orders("refunds") == Counter([*undone, "offset", "paused"])
    assert [one["amount"] for one in shop.effects("refunds", order_id="offset")] == [2000, 6400]
    shipped = ["completed", "budget", "question", "ready", "form", "outage"]
    assert orders("shipments") == Counter(shipped)
    assert orders("payouts") == Counter(["unknown", "old_identity", "new_identity"])
    assert (orders("tickets"), len(shop.effects("notifications"))) == ({"partial": 1}, 1)
    streets = [one["address"] for one in shop.effects("address_changes")]
    assert streets == ["1 Old Lane", "2 New Road", "1 Old Lane"]
    attached = sorted(map(attachments_of, shop.mailbox))
    assert attached == [[], [("invoice.pdf", "application/pdf", bytes(range(256)))]]
    verify_record(STORED)


def test_a_table_that_is_empty_for_no_reason_is_named():
    rows = {"approvals_run": 1, "approvals_mark": 0, "approvals_nudge": 0}
    assert empty_for_no_reason(rows) == ["approvals_mark"]
