"""The limit on an expression's work. docs/limits.md gives these figures."""

import pytest

from approvals.catalog.language.cost import MAX_TURNS
from approvals.catalog.language.expressions import Expression, TooCostly
from tests.connectors.catalogs import CHARGE, catalog_of, http

EACH_WITH_EACH = "args.more.all(a, args.more.exists_one(b, a.sku == b.sku))"


def lines(count, **more):
    return {"args": {"more": [{"sku": f"s{n}", "amount": 1} for n in range(count)], **more}}


@pytest.mark.parametrize(
    ("source", "fits", "does_not"),
    [
        ("!args.more.exists(l, l.amount > 1)", MAX_TURNS, MAX_TURNS + 1),
        ("sum(args.more.map(l, l.amount)) == size(args.more)", 2800, 3200),
        ("args.more.filter(l, l.sku == 's7')[0].amount == 1", 9000, 20_000),
        ("args.more.all(l, l.sku.matches('^s[0-9]{1,9}$'))", 5000, 20_000),
        ("args.more.all(l, l in args.more)", 1000, 5000),
        ("[args].all(a, a.more.all(l, l in a.more))", 1000, 5000),
        (EACH_WITH_EACH, 99, 100),
    ],
)
def test_a_list_is_evaluated_up_to_the_limit(source, fits, does_not):
    assert Expression(source).holds(lines(fits))
    with pytest.raises(TooCostly, match="too much work"):
        Expression(source).holds(lines(does_not))


@pytest.mark.parametrize(
    "source",
    [
        "args.more.all(l, !args.text.contains(l.sku))",
        "args.more.map(l, args.more)",
        "args.text.replace('a', args.text)",
        "args.more.map(l, l.sku).join(args.text)",
        "args.text.split('')",
        "args.text.matches('([ab]{1,30}a){30}c')",
        "[args.text]" + ".map(t, t + t + t + t)" * 8,
        "args.more.map(l, args.more) == [] || true",
    ],
)
def test_work_that_multiplies_is_stopped_however_it_is_written(source):
    with pytest.raises(TooCostly):
        Expression(source).evaluate(lines(1000, text="a" * 1_000_000))


def test_only_what_is_read_is_paid_for():
    scope = {"args": {"more": [0] * 600_000, "amount": 5}}
    assert Expression("args.amount == 5").holds(scope)
    assert Expression("[1, 2].exists(n, n == 1)").holds(scope)
    with pytest.raises(TooCostly):
        Expression("size(args.more) > 0").holds(scope)


def test_a_steps_rules_share_a_limit_and_a_cheap_one_is_always_heard():
    costly = "has(args.more) && !args.more.all(l, l in args.more)"
    rules = [{"name": f"r{n}", "when": costly, "then": "deny"} for n in range(12)]
    rules.append({"name": "cheap", "when": "args.amount > 5", "then": "deny"})
    catalog = catalog_of(http("https://shop.example"), CHARGE, rules=rules)
    matches = catalog.match_rules(lines(1000, amount=6))
    verdicts = {match.name: match.then for match in matches}
    assert ("r0" in verdicts, verdicts["r11"], verdicts["cheap"]) == (False, "ask", "deny")
    assert catalog.match_rules(lines(1000, amount=6)) == matches
