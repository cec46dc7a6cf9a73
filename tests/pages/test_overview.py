import html
import re

from approvals.services.overview.figures import figures_catch_up
from tests.pages.stories import busy_day
from tests.pages.visitors import Visitor
from tests.support.catalogs import ALLOW_ALL, charge

FIGURE = re.compile(r'<a class="figure" href="([^"]*)">([^<]*)</a>')
TILE = re.compile(r'class="card tile \w+" href="([^"]*)">.*?<strong>(\d+)<', re.S)


def rows_of(seen):
    return seen.html.count(" data-row")


def test_every_number_links_to_a_list_of_exactly_its_items(site, shop, manager):
    day = busy_day(site, shop)
    site.operator.on(day.euros).reject("charge")
    site.work()
    figures_catch_up()
    overview = manager.get("/overview")
    found = [
        (html.unescape(url), text)
        for seen in (overview, manager.get("/breaks"))
        for url, text in FIGURE.findall(seen.html)
    ]
    assert len(found) > 30
    for url, text in found:
        listed = manager.get(url)
        assert f"{rows_of(listed)} in all" in listed, url
        if text.isdigit():
            assert rows_of(listed) == int(text), url
        elif not text.endswith("%"):
            amounts = re.findall(r'end number">\D([\d,.]+)<', listed.html)
            assert sum(int(re.sub(r"\D", "", one)) for one in amounts) == int(
                re.sub(r"\D", "", text)
            )
    tiles = TILE.findall(overview.html)
    assert len(tiles) == 4
    for url, count in tiles:
        assert rows_of(manager.get(html.unescape(url))) == int(count) > 0, url


def test_the_overview_tells_the_days_story(site, shop, manager):
    busy_day(site, shop)
    figures_catch_up()
    overview, breaks = manager.get("/overview"), manager.get("/breaks")
    assert "Completed 1 Marked done 1 Rolled back 2 Cancelled 0" in overview
    assert "Undone $213.50 Waiting for approval $2,625.00 Outcome unknown $420.00" in overview
    assert "Waiting for approval €64.50" in overview
    assert "charge_card → ship → send_email 1" in breaks
    assert "ship 2 of 6" in breaks
    assert "send_email 2 1" in breaks


def test_the_overview_says_when_nothing_keeps_it_fresh(site, manager):
    assert "not complete yet" in manager.get("/overview")
    figures_catch_up()
    assert "Counted just now" in manager.get("/overview")
    site.skip("5m")
    assert "complete only up to" in manager.get("/overview")


def test_a_period_leaves_out_what_is_older_but_not_what_still_waits(site, manager):
    site.approve(site.agent.start(charge("1")), "charge")
    site.agent.start(charge("2", 500))
    figures_catch_up()
    site.skip("8d")
    manager = Visitor("mia")
    assert "Moved, USD $84.00" in manager.get("/overview")
    week = manager.get("/overview", days=7)
    assert "Moved, USD $0.00 Undone $0.00 Waiting for approval $5.00" in week


def test_a_rule_that_people_always_approve_is_a_candidate_until_one_rejects(site, manager):
    site.apply(rules=[{"name": "every-charge", "when": 'action == "charge_card"', "then": "ask"}])
    for order in range(20):
        site.operator.on(site.agent.start(charge(str(order)))).approve("charge")
    figures_catch_up()
    assert "every-charge 20" in manager.get("/breaks")
    site.operator.on(site.agent.start(charge("last"))).reject("charge")
    figures_catch_up()
    assert "every-charge" not in manager.get("/breaks")
    assert "every-charge 20 0 1 95%" in manager.get("/overview")


def test_a_bad_address_of_a_list_is_explained(site, manager):
    assert "no such figure" in manager.get("/overview/nothing", expect=404)
    assert "bad “since”" in manager.get("/overview/ended", since="9999-12-31", expect=422)
    assert "bad “name”" in manager.get("/overview/ended", name="\0", expect=422)
    assert "Nothing here" in manager.get("/overview/ended", outcome="nothing")


def test_a_decision_counts_only_for_the_rules_that_asked_for_it(site, manager):
    site.apply(rules=[ALLOW_ALL, {"name": "large", "when": "args.amount > 9000", "then": "ask"}])
    site.agent.start(charge("1"))
    site.work()
    for duplicate_or_large in (charge("1"), charge("2", 9001)):
        site.approve(site.agent.start(duplicate_or_large), "charge")
    figures_catch_up()
    overview = manager.get("/overview")
    assert "large 1 0 0 100%" in overview
    assert "charge_card no rule 1 0 0 100%" in overview
    assert "routine" not in overview
