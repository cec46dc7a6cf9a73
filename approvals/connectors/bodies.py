"""JSON from a provider, parsed within limits."""

import json

from approvals.connectors.transport.http import MAX_BODY_BYTES, Reply
from approvals.saga.values import Json, storable

MAX_DEPTH = 64


class UnreadableBody(ValueError):
    """Its message completes a sentence, as in "200 OK, but the body is not JSON"."""


def json_of(reply: Reply) -> Json:
    """Null when the body is empty. Providers mislabel JSON, so the content type is not asked."""
    if reply.flaw:
        raise UnreadableBody(reply.flaw)
    return parse_json(reply.body) if reply.body.strip() else None


def parse_json(body: bytes) -> Json:
    if len(body) > MAX_BODY_BYTES:
        raise UnreadableBody("the body is larger than 1 MiB")
    try:
        value = json.loads(body.decode("utf-8-sig", errors="replace"))
    except (ValueError, RecursionError):
        raise UnreadableBody("the body is not JSON") from None
    level = [value]
    for _ in range(MAX_DEPTH):
        containers = (each for each in level if isinstance(each, dict | list))
        level = [x for each in containers for x in (each.values() if type(each) is dict else each)]
        if not level:
            return storable(value)
    raise UnreadableBody("the body is nested too deeply")
