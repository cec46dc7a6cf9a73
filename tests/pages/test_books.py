"""The Books page, reports, and discrepancies among support's work."""

import csv
import io
import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from approvals import models
from approvals.services.books.progress import reconciliation_take
from approvals.services.books.starting import reconciliations_start_scheduled
from approvals.workers.reconciling import reconcile
from tests.pages.visitors import POLL, Visitor
from tests.statements.files import HEADINGS
from tests.statements.stories import (
    NAME,
    bad_month,
    charged,
    keep_books,
    reconciled,
    shop_books,
    stray,
    work_through,
)
from tests.support.catalogs import ALLOW_ALL

RECONCILE, UPLOAD = f"/books/{NAME}/reconcile", f"/books/{NAME}/upload"
CLEAR, LIST = "/work/discrepancies/clear", "/work?kind=discrepancy"
MARKUP = '"><i id=planted>\u202e'


@pytest.fixture
def month(site, shop):
    return bad_month(site, shop)


def exported(visitor, path):
    reply = visitor.client.get(f"{path}{'&' if '?' in path else '?'}export=csv")
    return list(csv.DictReader(io.StringIO(b"".join(reply).decode("utf-8-sig"))))


def export(*lines, name="march.csv"):
    return SimpleUploadedFile(name, "\n".join([HEADINGS, *lines]).encode())


def clear_form(visitor, *ids):
    return visitor.get(f"{CLEAR}?{'&'.join(f'items={one}' for one in ids)}").form(CLEAR)


def test_the_overview_counts_the_work_list_as_the_list_does(site, month, manager):
    reconciled(site)
    listed = re.search(r" All ([1-9]\d*) ", manager.get("/work").text)[1]
    assert f"On the work list {listed} With discrepancies" in manager.get("/overview")


def test_books_take_no_room_until_the_catalog_has_some(site, manager):
    assert not manager.get("/work").links_to("/books")
    assert "iscrepanc" not in manager.get("/work")
    assert "The catalog has no books" in manager.get("/books")
    keep_books(site)
    assert manager.get("/work").links_to("/books")
    assert "Only on demand" in manager.get("/books")


def test_each_of_the_books_offers_what_it_can_do_and_only_to_managers(site, manager, support):
    keep_books(site, list=None)
    assert [manager.get("/books").links_to(one) for one in (RECONCILE, UPLOAD)] == [False, True]
    site.apply(books=shop_books(columns=None))
    assert [manager.get("/books").links_to(one) for one in (RECONCILE, UPLOAD)] == [True, False]
    assert not support.get("/books").links_to(RECONCILE)
    assert "need a file" not in manager.get("/books/other/reconcile", expect=404)


def test_the_page_shows_the_last_result_and_when_the_next_is_due(site, shop, viewer):
    keep_books(site, every="1h")
    assert "Every 1 h Due now" in viewer.get("/books")
    stray(shop)
    site.skip("30m")
    reconciliations_start_scheduled()
    work_through(site)
    seen = viewer.get("/books")
    assert re.search("Next in 60 min Discrepancies open .* Scheduled .* 1 open discrep", seen.text)
    assert "Nothing matches" in viewer.get("/books?asked=1")


def test_a_manager_reconciles_days_of_their_own_zone_and_watches_it_go_on(site, shop, manager):
    keep_books(site)
    models.User.objects.filter(username="mia").update(time_zone="Asia/Tokyo")
    for _ in range(60):
        stray(shop, status="declined")
    site.skip("3d")
    today = timezone.localdate()
    days = {"since": today - timedelta(days=5), "until": today - timedelta(days=2)}
    manager = Visitor("mia")
    seen = manager.post(RECONCILE, **days)
    assert "Running. Nothing is concluded until it ends. Waiting for a worker" in seen
    assert re.search("From .* 00:00:00 JST until just before .* 00:00:00 JST", seen.text)
    manager.get(f"{seen.path}?export=csv", expect=409)

    mark = manager.get(seen.path, headers=POLL).response["X-Oversight-Mark"]
    reconcile(reconciliation_take(), must_stop=lambda: True)
    polled = manager.get(seen.path, headers=POLL | {"X-Oversight-Mark": mark})
    assert "Reading the records 50 records read, on 1 page" in polled
    assert "50 records read" in manager.get("/books")


def test_a_period_is_one_click_and_a_bad_one_is_explained(site, manager):
    keep_books(site)
    fields = manager.get(RECONCILE, period="Last month").form().fields
    last = timezone.localdate().replace(day=1) - timedelta(days=1)
    assert (fields["since"], fields["until"]) == ([f"{last:%Y-%m}-01"], [str(last)])
    seen = manager.post(RECONCILE, since="2026-03-02", until="2026-03-01", expect=422)
    assert "This is before the first day" in seen
    assert "must be before now" in manager.post(RECONCILE, since="2999-01-01", expect=422)
    assert not models.Reconciliation.objects.exists()


def test_a_report_gives_each_currency_its_figures(month, viewer):
    seen = viewer.get(month.report)
    assert "Discrepancies open. 4 of this period are neither cleared nor put right." in seen
    assert "The provider's own listing, read through the connection shop, as mia asked" in seen
    assert "JPY None open now Items Oversight Provider Difference Compared 1 ¥900 ¥900 ¥0" in seen
    assert (
        "Compared 5 $336.00 $371.00 $35.00 Agreed 1 $84.00 $84.00 $0.00 "
        "Discrepancies 4 $252.00 $287.00 $35.00"
    ) in seen

    lines = exported(viewer, month.report)
    assert {(one["result"], one["source"]) for one in lines} == {("Discrepancies open", "provider")}
    amounts = {
        one["kind"] or one["line"]: (one["oversight_amount"], one["provider_amount"])
        for one in lines
        if one["currency"] == "USD"
    }
    assert amounts["Compared"] == ("336.00", "371.00")
    assert [amounts[kind] for kind in ("differs", "missing", "repeated", "unrecorded")] == [
        ("84.00", "99.00"),
        ("84.00", ""),
        ("84.00", "168.00"),
        ("", "20.00"),
    ]


def test_only_books_that_were_compared_and_found_the_same_agree(site, manager):
    keep_books(site)
    assert "Nothing compared." in manager.get(reconciled(site))
    charged(site, "1")
    seen = manager.get(reconciled(site))
    assert "Agrees. Every record was read" in seen
    assert "Reviewed by" in seen


def test_an_incomplete_listing_never_agrees_and_cannot_be_signed(site, shop, manager):
    keep_books(site)
    for _ in range(50):
        stray(shop, status="declined")
    charged(site, "1")
    site.skip("30m")
    report = manager.post(RECONCILE).path
    reconcile(reconciliation_take(), must_stop=lambda: True)
    shop.faults.answer("GET /charges", 500, times=None)
    reconcile(reconciliation_take())
    assert re.search("500.* Next try", manager.get(report).text)
    work_through(site)

    seen = manager.get(report)
    assert re.search("Incomplete. Not every record was read.* 500.* Matched so far 1 ", seen.text)
    assert "Reviewed by" not in seen
    for text in (seen.text, manager.get("/books").text, str(exported(manager, report))):
        assert "Incomplete" in text
        assert "agree" not in text.lower()


def test_what_was_cleared_is_never_said_to_agree(site, shop, manager, support):
    keep_books(site)
    run = charged(site, "1")
    stray(shop)
    shop.books.update(run.charge_id, amount=1)
    first = reconciled(site)
    found = models.Discrepancy.objects.get(kind="unrecorded")
    support.send(clear_form(support, found.id), note="Taken by phone.")
    shop.books.update(run.charge_id, amount=8400)
    second = reconciled(site)

    for report in (first, second):
        seen = manager.get(report)
        assert "Discrepancies closed." in seen
        assert re.search("Cleared by sam, [^.]* Taken by phone.", seen.text)
        assert "Matched when compared again" in seen
    assert "Agreed 1 $84.00 $84.00 $0.00 Cleared before 1 $0.00 $20.00 $20.00" in seen
    assert "Agrees" not in manager.get("/books")
    states = {one["state"]: one["note"] for one in exported(manager, second) if one["kind"]}
    assert states == {"Cleared by sam": "Taken by phone.", "Matched when compared again": ""}


def test_a_report_from_a_file_says_who_gave_it(site, manager):
    keep_books(site)
    run = charged(site, "1")
    site.skip("30m")
    report = manager.post(UPLOAD, file=export(f"{run.charge_id},84.00,USD,settled")).path
    work_through(site)
    seen = manager.get(report)
    assert "Agrees with a file." in seen
    assert "A file that mia gave: march.csv" in seen
    line = exported(manager, report)[0]
    assert (line["source"], line["file_name"], line["asked_by"]) == ("file", "march.csv", "mia")


def test_a_bad_file_starts_nothing_and_the_form_says_why(site, manager, monkeypatch):
    keep_books(site)

    def refusal(**sent):
        seen = manager.post(UPLOAD, since="2026-03-01", expect=422, **sent)
        assert seen.form().fields["since"] == ["2026-03-01"]
        return seen

    assert "Line 2: Amount “1,234” could mean" in refusal(file=export('ch_1,"1,234",USD,settled'))
    assert "Choose a file." in refusal()
    assert "The file is empty." in refusal(file=SimpleUploadedFile("march.csv", b""))
    monkeypatch.setattr("approvals.forms.books.MAX_STATEMENT_BYTES", 10)
    assert "A file may have up to 32 MB." in refusal(file=export())
    assert not models.Reconciliation.objects.exists()


def test_a_double_click_uploads_once_but_another_file_is_another_upload(site, manager):
    keep_books(site)
    form = manager.get(UPLOAD).form()
    lines = ("ch_1,1.00,USD,settled", "ch_1,1.00,USD,settled", "ch_1,2.00,USD,settled")
    first, again, other = (manager.send(form, file=export(line)).path for line in lines)
    assert first == again != other
    assert models.Reconciliation.objects.count() == 2


def test_the_work_list_shows_both_sides_and_leads_to_the_step(month, support):
    seen = support.get("/work")
    assert "All 4 Discrepancies 4" in seen
    assert "Work list 4" in seen
    assert "Nothing is left over" not in seen
    sides = (
        rf"In Oversight \$84.00 Verified Charge ID {month.differs.charge_id} Sent [^$]* "
        r"At the provider \$99.00 “settled”, which stands"
    )
    assert re.search(sides, seen.text)
    assert seen.links_to(f"{month.differs.path}/steps/charge")
    assert "At the provider No record of it." in seen
    assert "In Oversight No step made it. At the provider $20.00" in seen


def test_the_list_is_narrowed_paged_and_exported(month, site, shop, support):
    for _ in range(26):
        stray(shop)
    reconciled(site)
    assert "Show all 30 discrepancies" in support.get("/work")
    assert support.get(LIST).text.count("At the provider") == 25
    assert "Next page" in support.get(LIST)
    assert support.get(f"{LIST}&finding=missing").text.count("At the provider") == 1
    assert "Nothing matches" in support.get(f"{LIST}&books=other")
    assert "Next page" in support.get(f"{LIST}&books=%00&finding=%00")
    assert len(exported(support, f"{LIST}&finding=unrecorded")) == 27

    assert "Nothing matches" in support.get(f"{LIST}&owner=me")
    assert "is yours" in support.send(support.get(LIST).form("/take"))
    assert support.get(f"{LIST}&owner=me").text.count("Owner: sam") == 1


def test_no_page_asks_more_of_the_database_for_more_discrepancies(month, site, shop, viewer):
    paths = ("/work", LIST, "/books", month.report, month.differs.path)
    few = [viewer.queries(path) for path in paths]
    for order in "678":
        shop.books.remove(charged(site, order).charge_id)
    reconciled(site)
    assert [viewer.queries(path) for path in paths] == few


def test_several_are_cleared_with_one_note_which_is_required(month, support):
    ids = [month.ids["missing"], month.ids["unrecorded"]]
    form = support.send(support.get(LIST).form(CLEAR), items=[*ids, "x", 10**30]).form(CLEAR)
    assert support.send(form, note=" ").response.status_code == 422
    seen = support.send(form, note="Asked the bank.")
    assert "Cleared 2 discrepancies." in seen
    assert "Discrepancies 2" in seen
    assert "Cleared by sam" in support.get(f"/work/discrepancies/{ids[0]}")
    assert f"sam cleared discrepancy {ids[0]} in {NAME}" in support.get("/audit")
    # Back leads to the form, which has nothing left to send.
    assert "Nothing is left to clear" in support.get(CLEAR, items=ids[0])
    assert "Select one or more" in support.post(CLEAR, shown="")


def test_a_finding_that_has_changed_is_not_cleared_unseen(month, site, shop, support):
    same, changed = (clear_form(support, month.ids[kind]) for kind in ("missing", "differs"))
    shop.books.update(month.differs.charge_id, amount=990000)
    reconciled(site)
    assert "Cleared 1 discrepancy." in support.send(same, note="Known.")

    seen = support.send(changed, note="A $15 tip.")
    assert seen.response.status_code == 409
    assert "This has changed since you opened it" in seen
    assert "$9,900.00" in seen
    assert "A $15 tip." in seen
    assert "Cleared 1 discrepancy." in support.send(seen.form(CLEAR))


def test_one_that_was_put_right_meanwhile_is_not_cleared(month, site, shop, support):
    form = clear_form(support, month.ids["differs"])
    shop.books.update(month.differs.charge_id, amount=8400)
    reconciled(site)
    seen = support.send(form, note="My words")
    assert "is closed already. Matched when compared again" in seen
    assert "My words" in seen


def test_a_runs_page_shows_its_discrepancies_while_they_are_open(month, support):
    seen, heading = support.get(month.differs.path), "The provider's books say something else"
    assert heading in seen
    assert seen.text.count("At the provider") == 1
    assert heading not in support.get(month.agrees.path)

    def poll():
        return support.get(seen.path, version=seen.value("version"), headers=POLL)

    assert heading in poll()
    support.send(clear_form(support, month.ids["differs"]), note="A tip.")
    assert 'id="run-discrepancies"' in poll().html
    assert heading not in poll()


def test_a_charges_page_shows_a_refund_that_was_made_behind_its_back(site, shop, support):
    listing = shop_books()[NAME]["list"] | {"path": "/refunds"}
    match = {"refund_id": "result.id"}
    keep_books(site, actions=["refund_order"], list=listing, match=match, stands=None)
    run = charged(site, "1")
    shop.books.add("refunds", {"charge_id": run.charge_id, "amount": 500, "currency": "USD"})
    reconciled(site)
    assert "a record of $5.00 that no step made" in support.get(run.path)


def test_discrepancies_outlast_their_books_in_the_catalog(month, site, support):
    site.apply()
    assert "Discrepancies 4" in support.get("/work")
    assert "Discrepancies open." in support.get(month.report)


def test_what_providers_and_files_say_stays_text(site, manager):
    keep_books(site, stands="true")
    quoted = '"{}"'.format(f"={MARKUP}".replace('"', '""'))
    file = export(f"{quoted},1.00,USD,{quoted}", name=f"={MARKUP}.csv")
    report = manager.post(UPLOAD, file=file).path
    work_through(site)
    number = models.Discrepancy.objects.get().id
    pages = [manager.get(path) for path in ("/work", LIST, f"{CLEAR}?items={number}")]
    manager.send(clear_form(manager, number), note=f"={MARKUP}")
    pages += [manager.get(path) for path in (report, f"/work/discrepancies/{number}")]
    for seen in pages:
        assert "planted" in seen
        assert "<i id" not in seen.html
        assert "\u202e" not in re.sub(r'data-copy="[^"]*"', "", seen.html)
    cells = [cell for line in exported(manager, report) for cell in line.values()]
    assert f"'={MARKUP}" in cells
    assert not any(cell.startswith("=") for cell in cells)


def test_a_viewer_sees_no_sensitive_value_on_either_side(site, shop, viewer, support):
    secret = "DE89 3704"
    title = "Charge ${args.note}"
    card = {"sensitive": ["note"], "title": title}
    site.apply(books=shop_books(), rules=[ALLOW_ALL], charge_card=card)
    run = charged(site, "1", note=secret)
    shop.books.update(run.charge_id, status=f"held for {secret}")
    report = reconciled(site)
    number = models.Discrepancy.objects.get().id
    for path in ("/work", LIST, report, run.path, f"/work/discrepancies/{number}"):
        assert secret in support.get(path)
        assert secret not in viewer.get(path).html
    assert secret not in str([exported(viewer, path) for path in (LIST, report)])
