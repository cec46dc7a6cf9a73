"""Gated sagas a second with rules, `verify`, things, teams and notifications: each, and all."""

import base64
import json
import sys
from collections.abc import Callable, Collection
from typing import Any

import yaml

from benchmarks.calls import Endpoint, until
from benchmarks.rig import Rig, Servers
from benchmarks.sagas import ROUNDS, WARM_UP, Rounds, play
from benchmarks.systems import CATALOG, SAGA, Oversight

RUNS, MIN_RATIO, TEAM = 200, 0.7, "payments"
UNDELIVERED = "SELECT 1 FROM approvals_delivery WHERE due_at IS NOT NULL LIMIT 1"


def _add_rules(catalog: Any) -> None:
    catalog["rules"] = [
        {"name": "ceiling", "when": "money != null && money.amount > 5000000", "then": "deny"},
        {"name": "charges", "when": 'action == "charge" && money.amount > 5000', "then": "ask"},
        {"name": "routine", "when": 'action != "charge" && money == null', "then": "allow"},
    ]


def _add_verify(catalog: Any) -> None:
    """The provider answers each charge as pending."""
    charge = catalog["actions"]["charge"]
    charge["request"]["json"]["pending"] = True
    found = {"path": "/charge", "query": {"ref": "${idempotency_key}"}, "select": "body.data[0]"}
    charge["verify"] = found | {"every": "100ms"}


def _add_things(catalog: Any) -> None:
    for name in SAGA:
        catalog["actions"][name]["touches"] = ["order:${args.order}"]


def _add_notifications(catalog: Any) -> None:
    address = {"url": {"env": "HOOK_URL"}, "secret": {"env": "HOOK_SECRET"}}
    catalog["connections"]["hook"] = {"type": "webhook", **address}
    catalog["notify"] = [
        {"event": "approval.requested", "channel": "hook", **team} for team in ({}, {"team": TEAM})
    ]


FEATURES: dict[str, Callable[[Any], None]] = {
    "rules": _add_rules,
    "verify": _add_verify,
    "things": _add_things,
    "teams": lambda catalog: None,
    "notifications": _add_notifications,
}
SET_UPS = {"bare": (), **{name: (name,) for name in FEATURES}, "all": tuple(FEATURES)}


class Equipped(Oversight):
    def __init__(self, rig: Rig) -> None:
        rig.environment["HOOK_URL"] = rig.environment["PROVIDER_URL"] + "/hook"
        rig.environment["HOOK_SECRET"] = "whsec_" + base64.b64encode(bytes(32)).decode()
        super().__init__(rig)
        token = rig.command("user", "add", "lead", "--role", "manager", "--group", TEAM, "--token")
        key = rig.command("agent", "add", "of-a-team", "--team", TEAM)
        self.person = Endpoint(self.port, Authorization=f"Bearer {token}")
        self._agents = {False: self.agent, True: Endpoint(self.port, Authorization=f"Bearer {key}")}

    def switch_on(self, features: Collection[str]) -> None:
        catalog = json.loads(json.dumps(yaml.safe_load(CATALOG.read_text())))  # Without aliases.
        for name in features:
            FEATURES[name](catalog)
        (file := self.rig.servers.folder / "equipped.yaml").write_text(json.dumps(catalog))
        self.rig.command("apply", str(file))
        self.agent = self._agents["teams" in features]

    def wait_for_ends(self, total: int) -> None:
        super().wait_for_ends(total)
        until(lambda: not self.rig.sql(UNDELIVERED))


def measure(running: Servers) -> None:
    rounds = Rounds()
    with Rig(running) as rig:
        system = Equipped(rig)
        for _ in range(ROUNDS):
            for name, features in SET_UPS.items():
                system.switch_on(features)
                play(system, WARM_UP)
                rounds.play(name, system, RUNS)
        print(f"Webhooks received: {rig.count('hook'):,}")
    rounds.report("bare")
    if rounds.ratio("all", "bare") < MIN_RATIO:
        sys.exit(f"With all features on, the rate is below {MIN_RATIO} of the bare one.")
