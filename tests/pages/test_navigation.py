"""Each role sees its own pages first, and what is not in use takes no room."""

import re

from approvals.saga.vocabulary import Role
from approvals.services.access.accounts import COMMAND_LINE
from approvals.services.catalogs import catalog_apply
from approvals.views.frame.navigation import NAVIGATION, OWN_PAGES
from tests.notifications.channels import mail
from tests.pages.visitors import Visitor
from tests.support.catalogs import charge, email

FOLD = '<details class="other-places"'


def places(seen):
    """The addresses that the sidebar shows at once, and those under More."""
    sidebar = seen.html.partition('class="places"')[2].partition('class="sidebar-foot"')[0]
    return [re.findall(r'href="(.*?)"', part) for part in sidebar.split(FOLD)]


def test_every_role_has_pages_of_its_own():
    assert set(OWN_PAGES) == set(Role)
    assert set().union(*OWN_PAGES.values()) <= {place.url_name for place in NAVIGATION}


def test_the_other_pages_are_folded_away_until_one_is_open(site, operator, support):
    site.agent.start(charge())
    own, more = places(seen := operator.get("/runs"))
    assert own == ["/approvals", "/escalations", "/work", "/runs", "/pauses"]
    assert more == ["/overview", "/breaks", "/audit", "/catalog"]
    assert f"{FOLD} open" not in seen.html
    assert f"{FOLD} open" in operator.get("/audit").html
    assert places(support.get("/runs"))[0][0] == "/work"


def test_an_unused_page_has_no_entry_and_is_found_from_another(site):
    site.add_person("ada", "admin", "manager")
    ada = Visitor("ada")
    ways = {"/rewinds": "/pauses", "/notifications": "/catalog", "/admin/groups": "/admin/people"}
    for unused, related in ways.items():
        assert not ada.get("/runs").links_to(unused)
        assert f'href="{unused}' in ada.get(related).html
        assert unused in places(ada.get(unused))[0]
    site.apply(notify=[mail()])
    site.add_person("fay", "operator", groups=["finance"])
    assert {"/notifications", "/admin/groups"} <= set(places(ada.get("/runs"))[0])


def test_filters_buttons_and_panels_wait_for_their_feature(site, manager):
    site.agent.start(email())
    for absent in ("Approver group", "Amount from", "Nudge approvers"):
        assert absent not in manager.get("/approvals")
    assert "Amount from" in manager.get("/approvals", most=5)
    assert "<h2>Money</h2>" not in manager.get("/overview").html
    site.agent.start(charge())
    assert "Amount from" in manager.get("/approvals")


def test_notifications_are_found_from_a_catalog_without_connections(site, manager):
    catalog_apply(COMMAND_LINE, "version: 1\n", "catalog.yaml")
    assert manager.get("/catalog").links_to("/notifications")
