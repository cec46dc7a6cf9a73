import json

from approvals import connectors
from approvals.catalog import parse_catalog
from tests.stripe.fake import API_KEY, WEBHOOK_SECRET

NEW = {
    "reference": "1042",
    "amount": 8400,
    "currency": "USD",
    "customer_id": "cus_1",
    "payment_method_id": "pm_card_visa",
}
EXISTING = {"payment_intent_id": "pi_1", "amount": 8400, "currency": "USD"}
CANCEL = {"payment_intent_id": "pi_1"}
ARGS = {"charge": NEW, "authorise": NEW, "capture": EXISTING, "refund": EXISTING, "cancel": CANCEL}


def catalog_at(url, actions, **settings):
    connection = {"type": "stripe", "base_url": url, "api_key": API_KEY}
    written = {
        "version": 1,
        "connections": {"pay": connection | {"callback_secret": WEBHOOK_SECRET} | settings},
        "actions": {name: {"connection": "pay", **action} for name, action in actions.items()},
    }
    return parse_catalog(json.dumps(written, indent=1), "catalog.yaml", connectors.KINDS)


def action_at(server, operation, settings=None, **keys):
    actions = {"act": {"operation": operation, **keys}}
    return catalog_at(server.url, actions, **settings or {}).actions["act"]
