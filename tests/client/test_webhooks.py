import base64
import json
from datetime import UTC, datetime, timedelta

import pytest
import standardwebhooks

from approvals.notifications.payload import payload_of
from oversight_client import BadWebhook, Misconfigured, verify_webhook

SECRET = "whsec_" + base64.b64encode(b"s" * 32).decode()


def signed(age=timedelta(0)):
    at = datetime.now(UTC) - age
    body = json.dumps(payload_of("step.claimable", at, run={"key": "ticket-881"}))
    headers = {
        "Webhook-Id": "msg_1",
        "Webhook-Timestamp": str(int(at.timestamp())),
        "Webhook-Signature": standardwebhooks.Webhook(SECRET).sign("msg_1", at, body),
    }
    return headers, body.encode()


@pytest.mark.parametrize("secret", [SECRET, SECRET.rstrip("=") + "\n"])
def test_a_signed_webhook_is_read(secret):
    hook = verify_webhook(secret, *signed())
    assert (hook.id, hook.type, hook.data["run"]["key"]) == (
        "msg_1",
        "step.claimable",
        "ticket-881",
    )


def test_a_changed_old_or_unsigned_webhook_is_refused():
    headers, body = signed()
    for request in [
        (headers, body.replace(b"881", b"882")),
        (headers, b"\xff"),
        signed(timedelta(hours=1)),
        ({}, body),
        (headers | {"Webhook-Signature": "nonsense"}, body),
        (headers | {"Webhook-Signature": "v1,é"}, body),
        (headers | {"Webhook-Timestamp": "1e999"}, body),
    ]:
        with pytest.raises(BadWebhook):
            verify_webhook(SECRET, *request)


def test_an_empty_secret_verifies_nothing():
    with pytest.raises(Misconfigured):
        verify_webhook("", *signed())
