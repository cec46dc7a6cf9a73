"""The README's first run, with its own catalog and its own request."""

import re

from approvals.selectors.access.staffing import staffing_warnings
from approvals.services.access.accounts import COMMAND_LINE
from approvals.services.catalogs import catalog_apply
from oversight.paths import CHECKOUT
from tests.support.oversight import RunHandle


def test_one_email_goes_out_however_often_it_is_asked_for(site, shop):
    catalog = (CHECKOUT / "examples/first-run.yaml").read_text()
    catalog = catalog.replace("2525", str(shop.smtp_port))
    proposal, _ = catalog_apply(COMMAND_LINE, catalog, "first-run.yaml")
    assert [*proposal.catalog.warnings, *staffing_warnings(proposal.catalog)] == []
    request = re.search(r" -d '(.*?)'", (CHECKOUT / "README.md").read_text(), re.S)[1].encode()

    run = RunHandle(site.agent, site.agent.call("POST", "/runs", request, expect=201)["id"])
    site.approve(run, "send_receipt")
    assert site.agent.call("POST", "/runs", request, expect=200)["status"] == "completed"
    site.work()
    assert len(shop.mailbox) == 1
