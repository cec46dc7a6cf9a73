"""Each test applies the YAML that docs/policy.md prints under one heading."""

import re
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command
from ruamel.yaml import YAML

from tests.notifications.channels import Post
from tests.support.catalogs import charge, email, payout, refund, schema, shop_catalog

PAGE = (Path(__file__).parents[2] / "docs" / "policy.md").read_text()
BLOCKS = dict(re.findall(r"(?ms)^## ([^\n]+)\n(?:(?!^## ).)*?^```\w+\n(.*?)^```", PAGE))


def recipe(heading):
    return YAML(typ="safe").load(BLOCKS[heading])


@pytest.fixture
def follow(site):
    def apply(heading):
        proposal, _ = site.apply(**recipe(heading))
        assert proposal.catalog.warnings == ()

    return apply


def outcome(site, step, agent=None):
    run = (agent or site.agent).start(step)
    site.work()
    return run.steps[step["key"]]


def test_every_recipe_has_a_test():
    source = Path(__file__).read_text()
    assert len(BLOCKS) == PAGE.count("\n## ")
    assert [heading for heading in BLOCKS if f'"{heading}"' not in source] == []


def test_small_refunds_in_one_currency_go_through(site, follow):
    follow("Let small amounts through")
    assert outcome(site, refund("1", 5000)) == "succeeded"
    for waits in (refund("2", 5001), refund("3", 10, currency="KWD"), refund("1", 5000)):
        assert outcome(site, waits) == "needs_approval"


def test_many_small_refunds_stop_at_the_total(site, shop, follow):
    follow("Cap the running total")
    for order in range(8):
        outcome(site, refund(str(order), 4000))
    assert sum(one["amount"] for one in shop.effects("refunds")) == 20000
    site.skip("25h")
    assert outcome(site, refund("tomorrow", 4000)) == "succeeded"


def test_a_large_payment_needs_two_people_from_finance(site, shop, follow):
    follow("Need two people")
    fay, finn = (site.add_person(name, "operator", groups=["finance"]) for name in ("fay", "finn"))
    run = site.agent.start(charge(amount=100000))
    site.manager.on(run).approve("charge", expect=403)
    fay.on(run).approve("charge")
    assert fay.on(run).approve("charge")["status"] == "needs_approval"
    finn.on(run).approve("charge")
    site.work()
    assert len(shop.effects("charges")) == 1


def test_a_payout_is_reminded_of_handed_over_and_expires(site, follow):
    follow("Remind, hand over and expire")
    site.add_person("fay", "operator", groups=["finance"])
    site.add_person("dan", "operator", groups=["directors"])
    run, post = site.agent.start(payout()), Post(site, None)
    post.wait("9h")
    assert post.mails == [
        ("fay", "Approval needed"),
        ("fay", "Reminder"),
        ("dan", "Handed over"),
        ("mia", "Expired"),
    ]
    assert run.steps == {"payout": "expired"}


def test_a_stale_approval_returns_to_the_queue(site, follow):
    follow("Let an approval go stale")
    run = site.agent.start(payout())
    site.operator.on(run).approve("payout")
    site.skip("31m")
    site.work()
    assert run.steps == {"payout": "needs_approval"}


def test_denied_recipients_and_agents_never_reach_a_person(site, follow):
    follow("Deny outright")
    assert outcome(site, email("1", args={"to": "a@Rival.Example"})) == "rejected"
    assert outcome(site, email("2", args={"bcc": ["a@rival.example"]})) == "rejected"
    assert site.agent.start(email("3")).step("email")["rules"] == []
    assert outcome(site, payout("4")) == "rejected"
    assert outcome(site, payout("5"), site.add_agent("treasury")) == "needs_approval"


def test_a_rollback_waits_for_finance(site, shop, follow):
    follow("Review undos")
    run = site.agent.start(charge(), email())
    site.approve(run, "charge")
    site.operator.on(run).reject("email")
    site.work()
    assert (run.steps["undo:charge"], shop.effects("refunds")) == ("needs_approval", [])
    site.add_person("fay", "operator", groups=["finance"]).on(run).approve("undo:charge")
    site.work()
    assert run.status == "compensated"


def test_a_declared_action_is_trusted_for_one_agent(site, follow):
    follow("Trust an action that an agent declares")
    other = site.add_agent("other", may_declare=True)
    for agent, status in ((site.agent, "ready"), (other, "needs_approval")):
        declaration = {"args": schema(text={"type": "string"}), "identity": ["text"]}
        agent.call("PUT", "/actions/add_note", declaration)
        step = {"action": "add_note", "key": "note", "args": {"text": agent.name}}
        assert outcome(site, step, agent) == status


def test_a_runaway_agent_is_held_and_a_manager_hears_of_it(site, follow):
    follow("Hold a runaway agent")
    for hour in range(5):
        for order in "ab":
            outcome(site, refund(f"{hour}{order}", 5000))
        site.skip("3h")
    burst = [outcome(site, refund(str(order), 100)) for order in range(11)]
    assert burst == ["succeeded"] * 9 + ["needs_approval"] * 2
    post = Post(site, None)
    post.work()
    assert post.mails == [("mia", "Unusual volume")]


def test_the_backtest_prints_what_the_page_shows(site, shop, tmp_path):
    site.approve(site.agent.start(refund("1042", 900)), "refund")
    site.approve(site.agent.start(refund("1043", 9000)), "refund")
    site.operator.on(site.agent.start(refund("1044", 900))).reject(
        "refund", "Already refunded by hand."
    )
    file, out = tmp_path / "catalog.yaml", StringIO()
    YAML().dump(shop_catalog(shop, **recipe("Let small amounts through")), file)
    call_command("apply", str(file), "--check", stdout=out, stderr=StringIO())

    def timeless(text):
        return re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d|http\S+", "", text)

    assert timeless(BLOCKS["Try a change first"]) in timeless(out.getvalue())
