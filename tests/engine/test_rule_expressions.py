"""Rules that read lists, from the request to the provider's books."""

import json

from approvals import models
from tests.support.catalogs import ALLOW_ALL, charge


def deny(when):
    return [ALLOW_ALL, {"name": "lines", "when": when, "then": "deny"}]


def test_a_deny_rule_denies_though_another_line_lacks_the_field(site, shop):
    site.apply(rules=deny('run.input.lines.exists(l, l.kind == "gift")'))
    run = site.agent.start(charge(), input={"lines": [{}, {"kind": "gift"}]})
    site.work()
    assert (run.steps, shop.requests("POST /charges")) == ({"charge": "rejected"}, [])


def test_a_rule_that_is_too_much_work_asks_a_person(site, shop):
    site.apply(rules=deny("run.input.lines.exists(a, run.input.lines.exists(b, a + b < 0))"))
    run = site.agent.start(charge(), input={"lines": list(range(5000))})
    site.work()
    assert (run.steps, shop.requests("POST /charges")) == ({"charge": "needs_approval"}, [])
    assert "too much work" in json.dumps(run.step("charge"))
    site.approve(run, "charge")
    site.work()
    assert (run.steps, len(shop.requests("POST /charges"))) == ({"charge": "succeeded"}, 1)


def test_a_stored_catalog_that_would_be_refused_today_works_and_can_be_replaced(site):
    proposal, number = site.apply(rules=deny("duration('24h') < duration('1h')"))
    source = proposal.catalog.source.replace("'24h'", "'1d'")
    models.CatalogVersion.objects.create(number=number + 1, source=source, filename="old.yaml")
    assert site.agent.start(charge()).steps == {"charge": "needs_approval"}
    assert site.apply()[1] == number + 2
