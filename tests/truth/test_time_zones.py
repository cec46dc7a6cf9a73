"""A person is told times, and counts days, in their own zone."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from approvals import models
from approvals.selectors.overview import figures
from approvals.services.overview.figures import figures_catch_up
from tests.audit.test_log import download, rows_of
from tests.notifications.channels import mail
from tests.pages.visitors import Visitor
from tests.support.catalogs import ALLOW_ALL, BLIND, charge, payout
from tests.truth.test_outcomes import NOT_THERE, exported

EVENING = datetime(2031, 3, 8, 18, 20, tzinfo=UTC)  # Five past midnight in Kathmandu.


def living_in(name, zone):
    models.User.objects.filter(username=name).update(time_zone=zone)
    return Visitor(name)


@pytest.fixture(autouse=True)
def evening(clock):
    clock.move_to(EVENING)


def test_an_error_gives_the_persons_time(site, shop):
    site.apply(rules=[ALLOW_ALL], pay_out=BLIND)
    shop.faults.drop("POST /payouts")
    run = site.support.on(site.agent.start(payout()))
    site.work()
    living_in("sam", "Asia/Tokyo")
    refusal = str(run.do("resolve", "payout", **NOT_THERE, expect=409))
    assert ("after 03:21:" in refusal, "JST" in refusal) == (True, True)


def test_each_email_gives_its_readers_time(site, shop, post):
    living_in("olga", "Asia/Tokyo")
    post.notify(mail(), rules=[{"name": "soon", "then": "ask", "expires": "1h"}])
    site.agent.start(charge())
    post.work()
    texts = {one["recipients"][0]: one["text"] for one in shop.mailbox}
    assert "Decide by: 9 Mar 2031, 04:20 JST" in texts["olga@example.com"]
    assert "Decide by: 8 Mar 2031, 19:20 UTC" in texts["mia@example.com"]


def test_exports_add_local_times_after_the_columns_of_version_1(site):
    site.agent.start(charge()).do("escalate", reason="Which card?")
    mia = living_in("mia", "Asia/Kathmandu")
    (run,) = exported(mia, "/runs")
    assert list(run)[6:9] == ["started_at", "ended_at", "sample"]
    assert (run["started_at"][:16], run["ended_at_local"]) == ("2031-03-08T18:20", "")
    rows = [
        (run, "started_at"),
        (exported(mia, "/approvals")[0], "requested_at"),
        (exported(mia, "/escalations")[0], "opened_at"),
        (rows_of(download(mia, "csv"))[-1], "time"),
    ]
    for row, name in rows:
        assert (row[f"{name}_local"][:16], row["time_zone"]) == (
            "2031-03-09 00:05",
            "Asia/Kathmandu",
        )


def test_the_overviews_days_are_the_readers(site, clock):
    """In New York the clocks go forward on the second day."""
    site.apply(rules=[ALLOW_ALL])
    endings = [EVENING + timedelta(minutes=gap) for gap in (-10, 0, 400, 1440, 2050, 2090, 4000)]
    for number, at in enumerate(endings):
        clock.move_to(at)
        site.agent.start(charge(str(number)))
        site.work()
    figures_catch_up()
    mia = models.User.objects.get(username="mia").as_actor()
    days = [date(2031, 3, day) for day in range(7, 14)]
    for zone in map(ZoneInfo, ("UTC", "Asia/Kathmandu", "America/New_York", "Pacific/Kiritimati")):
        local = [at.astimezone(zone).date() for at in endings]
        with timezone.override(zone):
            by_day = figures.counts_by_day(mia, "ended", days)
            assert [by_day[day, "completed"] for day in days] == [*map(local.count, days)]
            for since, until in [(day, day + timedelta(n)) for day in days for n in (0, 2)]:
                part = figures.Slice("ended", since, until)
                assert {
                    figures.totals_between(mia, since, until)["ended"].number().count,
                    figures.size_of(mia, part)[0],
                    figures.items_of(mia, part).count(),
                } == {sum(since <= day <= until for day in local)}
    overview = living_in("mia", "Pacific/Kiritimati").get("/overview")
    assert "to 12 Mar 2031, in Pacific/Kiritimati days" in overview
