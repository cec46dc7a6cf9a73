"""A card as a post to an incoming webhook. Only our own links are markup; the rest is text."""

import json
import re
from collections.abc import Iterator, Sequence
from html import escape

from approvals.catalog.channels import SlackConnection
from approvals.connectors.transport.wire import Deadline
from approvals.notifications.outcomes import Outcome, Result
from approvals.notifications.posting import outcome_of, post
from approvals.notifications.wording import Card, Fact
from approvals.saga.values import JsonObject

MAX_LISTED = 15
# Slack's own limits.
MAX_HEADER_CHARS, MAX_SECTION_CHARS, MAX_FIELD_CHARS, MAX_FIELDS = 150, 3000, 2000, 10


def send_post(settings: SlackConnection, card: Card, deadline: Deadline) -> Outcome:
    reply = post(settings, json.dumps(as_post(card)).encode(), {}, deadline)
    outcome = outcome_of(reply)
    if outcome.result is Result.SENT:
        return outcome
    code = reply.body.decode() if re.fullmatch(rb"[a-z_]{1,60}", reply.body) else ""
    is_final = 400 <= reply.status < 500 and reply.status not in (408, 410, 429)
    error = f"{outcome.error} ({code})" if code else outcome.error
    return Outcome(Result.REFUSED if is_final else outcome.result, error, outcome.retry_after)


def as_post(card: Card) -> JsonObject:
    return {
        "text": _escaped(card.subject, MAX_SECTION_CHARS),  # for the push notification
        "mrkdwn": False,
        "unfurl_links": False,
        "unfurl_media": False,
        "blocks": list(_blocks(card)),
    }


def _blocks(card: Card) -> Iterator[JsonObject]:
    yield {"type": "header", "text": _plain(card.subject, MAX_HEADER_CHARS)}
    yield {"type": "section", "text": _plain(card.lead)}
    if card.facts:
        fields = [_plain(f"{name}\n{text}", MAX_FIELD_CHARS) for name, text in card.facts]
        yield {"type": "section", "fields": fields[:MAX_FIELDS]}
    if card.arguments:
        yield {"type": "section", "text": _plain(_lines(card.arguments))}
    if card.claim:
        yield {"type": "context", "elements": [_plain(f"The agent says: {card.claim}")]}
    for item in card.items[:MAX_LISTED]:
        yield {"type": "context", "elements": [_link(item.url, "Open"), _plain(item.subject)]}
    if (more := len(card.items) - MAX_LISTED) > 0:
        yield {"type": "context", "elements": [_plain(f"And {more:,} more.")]}
    # A link, since a button would make Slack call back an app that is not there.
    yield {"type": "section", "text": _link(card.url, card.link)}


def _lines(facts: Sequence[Fact]) -> str:
    return "\n".join(f"{name}: {text}" for name, text in facts)


def _link(url: str, words: str) -> JsonObject:
    return {"type": "mrkdwn", "text": f"<{escape(url, quote=False)}|{words}>", "verbatim": True}


def _plain(text: str, limit: int = MAX_SECTION_CHARS) -> JsonObject:
    return {"type": "plain_text", "text": _escaped(text, limit), "emoji": False}


def _escaped(text: str, limit: int) -> str:
    escaped = escape(text, quote=False)
    # A character beyond the basic plane may count as two.
    units = escaped.encode("utf-16-le")
    if len(units) <= 2 * limit:
        return escaped
    kept = units[: 2 * (limit - 1)].decode("utf-16-le", errors="ignore")
    return re.sub(r"&[a-z]*$", "", kept) + "…"
