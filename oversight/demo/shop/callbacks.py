"""Tells a subscriber about a record, signed as Standard Webhooks."""

import json
import uuid
from dataclasses import dataclass
from datetime import UTC, datetime

import httpx
from standardwebhooks import Webhook

from oversight.demo.shop.store import Row


@dataclass(frozen=True)
class Callback:
    """Its body is the record as it was. It can be delivered late, or more than once."""

    headers: dict[str, str]
    body: bytes

    def deliver(self, url: str) -> int | None:
        """The subscriber's status code, or None if it could not be reached."""
        try:
            reply = httpx.post(url, content=self.body, headers=self.headers, trust_env=False)
        except httpx.HTTPError:
            return None
        return reply.status_code


def signed_callback(record: Row, secret: str, at: datetime | None = None) -> Callback:
    at = at or datetime.now(UTC)
    callback_id, body = f"msg_{uuid.uuid4().hex}", json.dumps(record)
    headers = {
        "content-type": "application/json",
        "webhook-id": callback_id,
        "webhook-timestamp": str(int(at.timestamp())),
        "webhook-signature": Webhook(secret).sign(callback_id, at, body),
    }
    return Callback(headers, body.encode())
