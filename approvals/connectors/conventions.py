"""What an HTTP reply says by convention, with no help from a catalog."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

from approvals.connectors.bodies import UnreadableBody, json_of
from approvals.connectors.transport.http import Reply
from approvals.saga.readings import Verdict
from approvals.saga.values import Json, leaves

MAX_RETRY_AFTER = timedelta(hours=24)

# Where providers usually explain an error, for actions without `error`.
_EXPLANATIONS = (
    "error.message",
    "detail",
    "message",
    "errors.0.message",
    "errors.0.detail",
    "error",
)
# A limit's reset is given as seconds to wait, or as a Unix time in seconds or milliseconds.
_EARLIEST_UNIX_TIME = 10**9


def by_status(status: int) -> Verdict:
    if 200 <= status < 300:
        return Verdict.ACCEPTED
    if status == 429:
        return Verdict.RETRY
    if status == 401:
        return Verdict.UNAUTHORIZED
    if 400 <= status < 500 and status not in (408, 409):
        return Verdict.REFUSED
    return Verdict.IN_DOUBT


def with_explanation(reply: Reply) -> str:
    return ": ".join(filter(None, [reply.status_line, explanation_in(reply)]))


def explanation_in(reply: Reply) -> str:
    with suppress(UnreadableBody):
        found = dict(leaves(json_of(reply)))
        for path in _EXPLANATIONS:
            if (text := found.get(path)) and isinstance(text, str):
                return text
    return ""


def retry_after(reply: Reply) -> timedelta | None:
    text = reply.headers.get("retry-after", "").strip()
    if not (text or reply.ok) and reply.headers.get("x-ratelimit-remaining", "").strip() == "0":
        text = reply.headers.get("x-ratelimit-reset", "").strip()
    if not text:
        return None
    try:
        if text[0].isdigit() and " " not in text:
            wait_s = float(text)
            if wait_s > _EARLIEST_UNIX_TIME and "retry-after" not in reply.headers:
                wait_s /= 1000 if wait_s > _EARLIEST_UNIX_TIME * 1000 else 1
                wait_s -= datetime.now(UTC).timestamp()
        else:
            at = parsedate_to_datetime(text)
            wait_s = (at.replace(tzinfo=at.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
    except (ValueError, OverflowError):
        return None
    return timedelta(seconds=min(max(wait_s, 0), MAX_RETRY_AFTER.total_seconds()))


def probe_body(reply: Reply) -> Json:
    """Raises `UnreadableBody`, also for an error: it says nothing about what was asked."""
    if not reply.ok:
        raise UnreadableBody(with_explanation(reply))
    try:
        return json_of(reply)
    except UnreadableBody as flaw:
        raise UnreadableBody(f"{reply.status_line}, but {flaw}") from None
