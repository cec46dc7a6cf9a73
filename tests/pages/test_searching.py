"""Search, the Runs filter and the audit log read what is typed in the same way."""

import pytest

from tests.support.catalogs import charge, email

MEANT = {
    "7001": {"Alpha"},
    "order #7001": {"Alpha"},
    "Order 7001": {"Alpha"},
    "invoice no. 7001": {"Alpha"},
    **{q: {"Alpha"} for q in ("7001?", "“7001”", "[7001]", "`7001`", "№7001", "7001\u200b")},
    "Re: order #7001 (2nd request)": {"Alpha"},
    "Ada Lovelace <Ada@example.com>": {"Gamma"},
    '"Lovelace, Ada" <ada@example.com>,': {"Gamma"},
    "mailto:ada@example.com": {"Gamma"},
    "PO 314": {"Epsilon", "Zeta"},
    "po314": {"Epsilon", "Zeta"},
    "PO-314": {"Epsilon"},
    "INV 27": {"Theta"},
    "700": {"Alpha", "Bravo"},
    "order #7002": set(),
}
ORDERS = {"Alpha": "7001", "Bravo": "17001", "Epsilon": "PO-314", "Zeta": "po_314"}
ORDERS |= {"Kappa": "PO-3141", "Theta": "INV27"}
ADDRESSES = {"Gamma": "ada@example.com", "Delta": "eve.ada@example.com"}


@pytest.fixture
def runs(site):
    steps = {title: charge(order) for title, order in ORDERS.items()}
    steps |= {title: email(title, args={"to": to}) for title, to in ADDRESSES.items()}
    return {title: site.agent.start(step, title=title) for title, step in steps.items()}


@pytest.mark.parametrize("path", ["/search", "/runs", "/audit"])
def test_what_is_pasted_from_a_ticket_finds_that_customer_and_no_other(runs, support, path):
    def found(q):
        seen = support.get(path, q=q)
        return {title for title, run in runs.items() if run.path in seen.html}

    assert {q: found(q) for q in MEANT} == MEANT


def test_another_filter_does_not_turn_a_whole_number_into_a_part(site, runs, support):
    site.operator.on(runs["Bravo"]).reject("charge")
    assert "No run matches" in support.get("/runs", q="7001", status="cancelled")
    assert "match in part" in support.get("/runs", q="700", status="cancelled")
