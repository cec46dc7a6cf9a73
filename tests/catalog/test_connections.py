from datetime import timedelta

import pytest

from approvals.catalog import EMPTY_CATALOG, Kind, difference, parse_catalog
from approvals.catalog.kinds import Abilities
from approvals.catalog.reading.document import Document
from approvals.catalog.spec import ActionSpec
from approvals.saga.errors import Invalid
from tests.catalog.helpers import SHOP, edited, parse, problems, refusal

TOKEN = "{env: SHOP_TOKEN}"


def test_the_environment_is_read_at_use_and_never_kept(monkeypatch):
    monkeypatch.delenv("SHOP_TOKEN", raising=False)
    shop = parse().connections["shop"]
    assert "SHOP_TOKEN, which is not set" in refusal(shop.resolve).message
    monkeypatch.setenv("SHOP_TOKEN", "hunter2\n")
    assert shop.resolve().auth.bearer.get_secret_value() == "hunter2"
    assert "hunter2" not in f"{shop} {shop.written} {shop.resolve()}"


def test_any_value_may_come_from_the_environment(monkeypatch):
    text = edited("port: 2525", "port: {env: PORT}, timeout: {env: WAIT}")
    monkeypatch.setenv("WAIT", "2m")
    monkeypatch.setenv("PORT", "587")
    email = parse(text).actions["send_email"]
    assert email.connection.resolve().port == 587
    assert email.terms.lease == timedelta(seconds=125)
    monkeypatch.setenv("PORT", "hunter2")
    message = refusal(email.connection.resolve).message
    assert "port (from PORT)" in message
    assert "hunter2" not in message


WITH_SECRETS = {
    "plain": edited(TOKEN, "hunter2"),
    "anchored": "x-token: &token 'hunter2'\n" + edited(TOKEN, "*token"),
    "block": edited(f"auth: {{bearer: {TOKEN}}}", "auth:\n      bearer: |-\n        hunter2"),
    "header": edited("path: /charges\n", "path: /charges\n      headers: {X-Api-Key: hunter2}\n"),
    "slack": edited("  mail:", "  chat: {type: slack, url: 'https://x.example/hunter2'}\n  mail:"),
}


@pytest.mark.parametrize("text", WITH_SECRETS.values(), ids=WITH_SECRETS)
def test_a_literal_secret_is_never_shown(text):
    catalog, rotated = parse(text), parse(text.replace("hunter2", "hunter3"))
    (change,) = difference(catalog, rotated)
    assert change.endswith("has a new secret")
    shown = [catalog.shown_source, catalog.warnings, catalog, catalog.connections]
    shown += [difference(parse(), catalog), difference(catalog, parse())]
    assert "hunter" not in repr(shown)
    assert catalog.shown_source.count("\n") == text.count("\n")
    assert Document(catalog.shown_source, "f").data["rules"] == catalog.written["rules"]


def test_a_webhook_needs_a_web_address_and_a_signing_key():
    hook = "  hook: {type: webhook, url: 'ftp://x.example', secret: 'not base64!'}\n  mail:"
    paths = [problem.path for problem in problems(edited("  mail:", hook))]
    assert paths == ["connections.hook.url", "connections.hook.secret"]


def test_the_difference_reads_as_lines():
    text = edited("expires: 4h", "fresh_sign_in: 5m", edited("timeout: 10s", "timeout: 20s"))
    text = edited("to: approvers", "to: requester", text) + "guards: {unusual_volume: {factor: 3}}"
    assert difference(parse(), parse(text)) == [
        'Changed connection shop: timeout from "10s" to "20s"',
        'Changed rule large: expires removed (was "4h")',
        'Changed rule large: fresh_sign_in set to "5m"',
        "Removed notification approval.requested by mail to approvers",
        "Added notification approval.requested by mail to requester",
        "Changed guard unusual_volume: factor set to 3",
    ]
    assert "Added action charge" in difference(EMPTY_CATALOG, parse())
    assert difference(parse(), parse(f"# A comment\n{SHOP}")) == []


class DoorAction(ActionSpec):
    operation: str


class Door(Kind):
    name = "door"
    action_model = DoorAction
    knows_outcomes = True

    def expand(self, name, action, others):
        if action["operation"] not in ("open", "shut"):
            raise Invalid("a door opens or shuts", field="operation")
        action = {"identity": [], "effect": "irreversible"} | action
        if action["operation"] == "shut":
            return {name: action}
        shut = {"connection": action["connection"], "operation": "shut"}
        return {name: action | {"effect": "compensable", "undo": {"action": "shut"}}, "shut": shut}

    def abilities(self, spec):
        return Abilities(verify=True)


DOOR = """version: 1
connections: {front: {type: door}}
actions:
  enter:
    connection: front
    operation: open
"""


def test_a_kind_fills_in_defaults_and_implies_actions():
    actions = parse_catalog(DOOR, "f", [Door()]).actions
    assert actions["enter"].undo_call({}).action == "shut"
    assert actions["shut"].terms.has_verify
    assert actions["shut"].terms.probe_lease == timedelta(seconds=35)


def test_the_authors_action_beats_an_implied_one():
    text = DOOR + "  shut: {connection: front, operation: shut, title: Slam}"
    assert parse_catalog(text, "f", [Door()]).actions["shut"].describe({}).title == "Slam"


def test_a_kinds_refusal_gets_its_line():
    error = refusal(parse_catalog, DOOR.replace("open", "kick"), "f", [Door()])
    assert error.message.startswith("f:6: a door opens or shuts")
