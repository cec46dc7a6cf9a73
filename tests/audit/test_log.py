import csv
import io
import json
import re
import subprocess
import sys
from datetime import UTC, datetime
from decimal import Decimal

import httpx
import pytest
from django.conf import settings

from approvals import models
from approvals.selectors.audit import exporting, log
from oversight.paths import CHECKOUT
from tests.pages.visitors import Visitor
from tests.support.catalogs import ALLOW_ALL, charge, payout, refund
from tests.support.commands import oversight

QUESTION = {"topic": "effects", "action": "refund", "over": "500", "period": "last-quarter"}
IBAN = "DE89370400440532013000"


def download(visitor, form, **query):
    response = visitor.client.get(f"/audit/export.{form}", query)
    assert response["Content-Disposition"].endswith(f'.{form}"')
    return b"".join(response.streaming_content).decode("utf-8-sig")


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def outsider_accepts(export):
    """The script that the documentation gives to auditors."""
    script = re.search(r"```python\n(.*?)```", (CHECKOUT / "docs/audit.md").read_text(), re.S)[1]
    checked = subprocess.run([sys.executable, "-I", "-c", script], input=export, text=True)
    return checked.returncode == 0


def test_last_quarters_refunds_over_500_and_who_approved_them(site, shop, clock):
    def on(month, day, step, decide="approve", by=site.operator):
        clock.move_to(datetime(2031, month, day, 12, tzinfo=UTC))
        getattr(by.on(site.agent.start(step)), decide)(step["key"])
        site.work()

    on(3, 31, refund("too-early", 90_000))
    on(4, 1, refund("first", 50_001))
    on(5, 1, refund("exactly-500", 50_000))
    on(5, 2, refund("in-yen", 499, currency="JPY"))
    on(5, 3, charge("no-refund", 90_000))
    on(5, 4, refund("rejected", 90_000), "reject")
    shop.faults.decline("POST /refunds")
    on(5, 5, refund("declined", 90_000))
    on(6, 30, refund("second", 123_450), by=site.manager)
    on(7, 1, refund("too-late", 90_000))

    visitor = Visitor("sam")
    page = visitor.get("/audit", **QUESTION)
    assert re.findall(r"Verified Refund order (\S+)", page.text) == ["second", "first"]
    for words in ("From 1 Apr 2031 to 30 Jun 2031", "$1,234.50 mia", "$500.01 olga"):
        assert words in page
    options = [f"--{name}={value}" for name, value in QUESTION.items()]
    by_command = oversight("audit", "export", "--format=csv", *options).output
    for export in (download(visitor, "csv", **QUESTION), by_command):
        found = [(row["amount"], row["currency"], row["approved_by"]) for row in rows_of(export)]
        assert found == [("500.01", "USD", "olga"), ("1234.50", "USD", "mia")]


def test_the_log_finds_by_order_person_and_topic(site):
    site.approve(site.agent.start(refund("1042")), "refund")
    site.manager.on(site.agent.start(refund("2000"))).reject("refund", note="Paid twice.")
    sam = Visitor("sam")
    by_order, by_person = sam.get("/audit", q="1042"), sam.get("/audit", actor="MIA")
    assert ("olga approved" in by_order, "mia rejected" in by_order) == (True, False)
    assert ("olga approved" in by_person, "Paid twice." in by_person) == (False, True)
    assert "added the agent shopper" in sam.get("/audit", topic="system")
    assert "No event matches" in sam.get("/audit", q="nothing like it")


@pytest.mark.parametrize(
    "query",
    [{"over": "1.234"}, {"since": "01/02/2026"}, {"q": "\x00"}, {"run": "x"}, {"topic": "x"}],
)
def test_a_filter_that_cannot_be_read_is_refused_rather_than_ignored(site, query):
    for path in ("/audit", "/audit/export.csv"):
        assert "A filter cannot be used" in Visitor("sam").get(path, expect=422, **query)
    name, value = next(iter(query.items()))
    assert oversight("audit", "export", f"--{name.replace('q', 'search')}={value}").status == 1


def test_the_page_costs_the_same_however_many_events_it_shows(site):
    site.add_person("vic", "viewer")
    site.approve(site.agent.start(refund()), "refund")
    few = Visitor("vic").queries("/audit")
    for order in range(5):
        site.approve(site.agent.start(refund(str(order))), "refund")
    assert Visitor("vic").queries("/audit") == few


def test_only_people_who_are_signed_in_get_the_log(site, client):
    for path in ("/audit", "/audit/export.csv", "/audit/export.jsonl"):
        reply = client.get(path, headers={"Authorization": f"Bearer {site.agent.key}"})
        assert reply.status_code == 302


@pytest.mark.parametrize("title", ["=1+1", " +1", "-1", "@SUM(1)", "\uff1d1", "\t=1", '=",\n"'])
def test_a_cell_never_becomes_a_formula(site, title):
    site.agent.start(title=title)
    (row,) = rows_of(download(Visitor("sam"), "csv", kind="run.started"))
    assert row["run_title"] == f"'{title}"


def test_an_outsider_can_verify_an_export_and_catches_a_change_to_it(site, monkeypatch):
    monkeypatch.setattr(exporting, "BATCH", 7)
    site.approve(site.agent.start(refund(note="Zoë\u2028"), input={"rate": 0.1}), "refund")
    site.approve(site.agent.start(charge(note="ada@example.com")), "charge")
    oversight("audit", "erase", "ada@example.com", "--yes")
    export = oversight("audit", "export").output
    ids = [json.loads(line)["id"] for line in export.splitlines()]
    assert ids == list(models.Event.objects.order_by("id").values_list("id", flat=True))
    assert outsider_accepts(export)
    assert outsider_accepts(oversight("audit", "export", "--topic=decisions").output)
    assert not outsider_accepts(export.replace('"actor": "olga"', '"actor": "mia"'))
    assert not outsider_accepts(export.replace("approval.granted", "approval.rejected"))


def test_a_viewer_gets_sensitive_arguments_from_no_export_page_or_api_call(site):
    site.apply(pay_out={"sensitive": ["note"]})
    token = site.add_person("vic", "viewer")
    run = site.agent.start(payout(note=IBAN), charge(reason=IBAN), input={"account": IBAN})
    run.do("escalate", reason=f"Is {IBAN} right?")
    site.operator.on(run).approve("charge", note=IBAN)
    viewer = Visitor("vic")
    export = download(viewer, "jsonl")
    paths = ("/events", "/runs", "/escalations", run.path, f"{run.path}/steps/charge")
    seen = [export, download(viewer, "csv"), viewer.get("/audit").html]
    seen += [oversight("audit", "export", "--masked").output]
    seen += [json.dumps(token.get(path)) for path in paths]
    assert [IBAN in text for text in seen] == [False] * len(seen)
    assert IBAN in download(Visitor("sam"), "csv")
    masked = [line for line in map(json.loads, export.splitlines()) if line["content"] == "masked"]
    assert {line["salt"] for line in masked} == {""}
    assert outsider_accepts(export)


def test_a_real_server_streams_the_export(live):
    live.apply(rules=[ALLOW_ALL])
    live.agent.start(*(refund(str(order), key=f"r{order}") for order in range(500)))
    session = Visitor("sam").client.cookies[settings.SESSION_COOKIE_NAME]
    with httpx.Client(cookies={session.key: session.value}, trust_env=False, timeout=60) as browser:
        reply = browser.get(f"{live.web.url}/audit/export.jsonl")
    assert reply.headers["transfer-encoding"] == "chunked"
    assert len(reply.text.splitlines()) == models.Event.objects.count()
    # Django warns when it has to read a stream whole.
    assert "Warning" not in live.web.log


def test_a_refund_that_undid_a_charge_counts_with_that_charges_amount(site):
    for order, amount in (("small", 100), ("large", 60000)):
        run = site.agent.start(charge(order, amount))
        site.approve(run, "charge")
        site.support.on(run).do("compensate")
    site.work()
    person = models.User.objects.get(username=site.manager.name).as_actor()
    search = log.Search(topic="effects", action="refund", over=Decimal(500))
    (entry,) = log.entries(list(log.events(person, search)))
    assert (entry.event.step.key, entry.event.step.amount) == ("undo:charge", 60000)

    approved = log.entries(list(log.events(person, log.Search("effects", actor="olga"))))
    assert [(one.event.step.key, one.is_outdated) for one in approved] == [("charge", True)] * 2
