import json
import re
from io import StringIO

import pytest
from django.core.management import call_command

from approvals import models
from approvals.selectors.gate import backtest, past_totals
from tests.support.catalogs import ALLOW_ALL, charge, refund, ship, shop_catalog

ALERTS = [
    {"event": event, "channel": "mail", "to": {"role": "manager"}}
    for event in ("approval.no_approver", "guard.unusual_volume", "guard.connection_held")
]


def rule(then, when, **more):
    return {"name": f"{then}-rule", "when": f"money != null && {when}", "then": then, **more}


@pytest.fixture
def check(site, shop, tmp_path):
    def run(*rules, flags=("--check",), **changes):
        file, out, err = tmp_path / "new.yaml", StringIO(), StringIO()
        file.write_text(json.dumps(shop_catalog(shop, rules=list(rules), **changes)))
        call_command("apply", str(file), *flags, stdout=out, stderr=err)
        run.warnings = err.getvalue().splitlines()
        return out.getvalue()

    return run


def table(output):
    """For each row that is not empty: how many would be allowed, asked about and denied."""
    rows = re.findall(r"(?m)^  (\w+).*? +(\d+) +(\d+) +(\d+) +(\d+)$", output)
    return {name: tuple(map(int, gates)) for name, steps, *gates in rows if int(steps)}


def test_it_counts_what_would_have_happened_and_names_rejections_that_would_go_through(site, check):
    site.approve(site.agent.start(refund("1", 500), ship("1")), "refund")
    site.approve(site.agent.start(refund("2", 900000)), "refund")
    small, large = site.agent.start(refund("3", 700)), site.agent.start(refund("4", 50000))
    site.operator.on(small).reject("refund", note="Refunded by \x1b[2Jhand")
    site.operator.on(large).reject("refund")
    site.agent.start(refund("5", 50000))

    output = check(rule("allow", "money.amount < 1000"), rule("deny", "money.amount > 100000"))
    assert "Backtest of 6 steps from the last 30 days" in output
    assert table(output) == {
        "Went": (1, 0, 0),
        "Approved": (1, 0, 1),
        "Rejected": (1, 1, 0),
        "Asked": (0, 1, 0),
        "All": (3, 2, 1),
    }
    assert "1 step that a person rejected would go through without a person:" in output
    assert "Refunded by [U+001B][2Jhand\n    Allowed by allow-rule" in output
    assert re.findall(r"http\S+/steps/\S+", output) == [small.step("refund")["url"]]
    assert models.CatalogVersion.objects.count() == 1


def test_under_the_same_rules_it_agrees_with_the_gate_about_recent_totals(site, shop, check):
    rules = [rule("allow", "recent.hour.amount <= 3000 && recent.day.count <= 7")]
    site.apply(rules=rules)
    other, orders = site.add_agent("other"), iter(map(str, range(100)))
    for gap in ("1s", "20m", "50m", "2h", "23h", "3d"):
        site.skip(gap)
        together = [
            refund(order, 900, key=order, after=[]) for order in [next(orders), next(orders)]
        ]
        site.agent.start(*together)
        site.agent.start(refund(next(orders), 1000, currency="EUR"))
        other.start(refund(next(orders), 2000))
        site.work()
    found = table(check(*rules))
    went, asked = found["Went"][0], found["Asked"][1]
    assert found == {"Went": (went, 0, 0), "Asked": (0, asked, 0), "All": (went, asked, 0)}
    assert (went, went + asked) == (len(shop.effects("refunds")), 24)
    assert asked > 3


def test_a_step_that_no_rule_could_let_through_is_not_named(site, check):
    site.approve(site.agent.start(charge()), "charge")
    site.operator.on(site.agent.start(charge())).reject("charge", note="A duplicate")
    output = check(ALLOW_ALL)
    assert table(output)["Rejected"] == (0, 1, 0)
    assert "None of these steps that a person rejected" in output


def test_an_edited_step_is_judged_as_the_agent_asked_for_it(site, check):
    run = site.agent.start(refund(amount=90000))
    site.operator.on(run).do("edit", "refund", args=refund(amount=900)["args"], revision=1)
    site.approve(run, "refund")
    assert table(check(rule("allow", "money.amount < 1000")))["Approved"] == (0, 1, 0)


def test_it_says_which_rules_break_and_which_actions_are_gone(site, check):
    site.agent.start(refund())
    site.agent.start(charge())
    email_follows = {"follows": ["charge_card"]}
    output = check(
        rule("allow", 'run.input.tier == "gold"'), refund_order=None, send_email=email_follows
    )
    assert "The rule allow-rule cannot be evaluated for 1 step, and so asks." in output
    assert "refund_order is gone or refuses the arguments of 1 step" in output
    assert table(output)["All"] == (0, 1, 1)


def test_its_work_is_bounded_and_older_rejections_are_still_found(site, check, monkeypatch):
    site.operator.on(site.agent.start(refund("forgotten"))).reject("refund")
    site.skip("25d")
    site.operator.on(site.agent.start(refund("old"))).reject("refund")
    site.skip("6d")
    for order in "12345":
        site.agent.start(ship(order))
    site.work()
    monkeypatch.setattr(backtest, "MAX_STEPS", 3)
    output = check(ALLOW_ALL)
    assert table(output) == {"Went": (3, 0, 0), "Rejected": (1, 0, 0), "All": (4, 0, 0)}
    assert "these are the newest 3, and older rejections" in output

    monkeypatch.setattr(past_totals, "MAX_READ", 2)
    assert "Left out, rejected or not: 4 older steps" in check(rule("ask", "recent.day.count > 9"))


def test_a_new_installation_has_nothing_to_test(check):
    assert "there are no steps from the last 30 days" in check(notify=ALERTS)
    assert check.warnings == []


@pytest.mark.parametrize("flags", [["--check"], []])
def test_apply_warns_of_missing_people_and_of_alerts_that_reach_nobody(site, check, flags):
    site.add_person("fay", "operator", groups=["finance"])
    site.add_person("fred", "viewer", groups=["finance"])
    two = {"approvers": {"group": "finance", "count": 2}}
    hand_over = {"hand_over": {"after": "1h", "group": "board"}}
    notify = [{"event": "guard.unusual_volume", "channel": "mail", "to": {"role": "admin"}}]
    check(rule("ask", "true", **two, **hand_over), notify=notify, flags=flags)
    expected = [
        "needs 2 approvals from finance, and only 1 person in that group has the role",
        "hands over to board, and nobody in that group",
        "guard.unusual_volume goes to the role admin, where nobody has an email address",
        "Nobody is alerted to approval.no_approver, guard.connection_held, so",
    ]
    for said, warning in zip(expected, check.warnings, strict=True):
        assert said in warning
