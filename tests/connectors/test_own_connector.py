"""A connector that brings its own verification and callbacks needs no more than its class."""

import pytest
from pydantic import SecretStr

from approvals import connectors
from approvals.catalog import parse_catalog
from approvals.catalog.kinds import Abilities, Connection
from approvals.catalog.spec import ActionSpec
from approvals.saga.readings import Reading, Verdict
from tests.connectors.catalogs import KEY, scope, send

CATALOG = """
version: 1
connections:
  bank: {type: bank, key: a-long-secret-key}
actions:
  pay: {effect: irreversible, identity: [], connection: bank}
"""


class BankConnection(Connection):
    key: SecretStr


class Bank(connectors.Connector):
    name = "bank"
    connection_model = BankConnection
    action_model = ActionSpec
    knows_outcomes = carries_callbacks = True

    def abilities(self, spec):
        return Abilities(verify=True, lookup=True, callback=True)

    def render(self, action, scope):
        return {"kind": "bank"}

    def send(self, action, scope, request, settings, deadline):
        raise RuntimeError("a library failed in a way that nobody foresaw")

    def verify(self, action, scope, settings, deadline):
        return Reading(Verdict.SUCCEEDED) if scope["identifiers"] else None

    def lookup(self, action, scope, settings, deadline):
        key = settings.key.get_secret_value()
        return Reading(Verdict.ACCEPTED, f"{scope['idempotency_key']} {key}")

    def open_signed(self, settings, headers, body):
        return connectors.Delivery(headers["bank-id"], body.decode(), True)

    def callback_match(self, action, delivery):
        return {"id": delivery.body}

    def read_callback(self, action, scope, delivery):
        return Reading(Verdict.FAILED)


@pytest.fixture
def action():
    return parse_catalog(CATALOG, "catalog.yaml", [Bank()]).actions["pay"]


def test_an_unforeseen_error_while_sending_is_doubt(action):
    assert send(action).verdict == Verdict.IN_DOUBT


def test_its_own_verify_and_lookup_are_asked_and_their_readings_scrubbed(action):
    assert connectors.observe(action, scope(identifiers={"id": "p1"}), [KEY]).verdict == "succeeded"
    assert connectors.observe(action, scope(), [KEY]).detail == f"{KEY} [secret]"


def test_it_opens_and_reads_its_own_callbacks(action):
    delivery = connectors.open_callback(action.connection, {"Bank-Id": "e1"}, b"p1", "")
    assert connectors.callback_match(action, delivery) == {"id": "p1"}
    assert connectors.read_callback(action, scope(), delivery).verdict == Verdict.FAILED
