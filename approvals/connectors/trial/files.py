"""Arguments and replies, as people save them."""

import json
import re
from typing import Never

from approvals.catalog.reading.text import decoded
from approvals.connectors.transport.http import Reply
from approvals.saga.errors import Invalid
from approvals.saga.values import Json, JsonObject

_STATUS_LINE = re.compile(r"HTTP/\d(?:\.\d)?[ \t]+([1-5]\d\d)(?:[ \t].*)?")
_ENVELOPE = {"status", "headers", "body"}
_REPLY_FORMS = (
    'A reply is a JSON body, {"status": …, "headers": …, "body": …}, or the output of `curl -i`.'
)


def parse_object(data: bytes, filename: str) -> JsonObject:
    value = _json(_text(data, filename), filename)
    if not isinstance(value, dict):
        raise Invalid(f'{filename} must hold a JSON object, such as {{"order_id": "1042"}}.')
    return value


def parse_reply(data: bytes, filename: str) -> Reply:
    text = _text(data, filename)
    if text.startswith("HTTP/"):
        return _raw(text, filename)
    value = _json(text, filename, f" {_REPLY_FORMS}")
    # Many bodies have a `status` of their own, but hardly one has nothing else.
    if isinstance(value, dict) and value.keys() <= _ENVELOPE:
        status = value.get("status")
        if type(status) is int or "headers" in value or ("body" in value and status is not None):
            return _from_envelope(value, filename)
    return Reply(200, body=text.encode())


def _text(data: bytes, filename: str) -> str:
    text = decoded(data, filename).lstrip("\ufeff").rstrip("\x1a")
    return re.sub(r"\r*\n|\r", "\n", text).strip()


def _json(text: str, filename: str, advice: str = "") -> Json:
    def refuse(cause: str) -> Never:
        raise Invalid(f"{filename}: {cause}.{advice}") from None

    def unique(pairs: list[tuple[str, Json]]) -> JsonObject:
        found: dict[str, Json] = {}
        for name, value in pairs:
            if name in found:
                refuse(f"{json.dumps(name)} is given twice")
            found[name] = value
        return found

    if not text:
        refuse("the file is empty")
    try:
        return json.loads(text, object_pairs_hook=unique)
    except json.JSONDecodeError as error:
        refuse(f"not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}")
    except (ValueError, RecursionError):
        refuse("the JSON is nested too deeply, or has too long a number")


def _from_envelope(envelope: JsonObject, filename: str) -> Reply:
    status, headers = str(envelope.get("status", 200)), envelope.get("headers") or {}
    if not re.fullmatch(r"[2-5][0-9][0-9]", status):
        raise Invalid(f"{filename}: status must be an HTTP status from 200 to 599.")
    if not isinstance(headers, dict):
        raise Invalid(f"{filename}: headers must be an object of names and values.")
    body = envelope.get("body")
    text = "" if body is None else body if isinstance(body, str) else json.dumps(body)
    named = {
        name.lower(): ", ".join(map(str, value)) if isinstance(value, list) else str(value)
        for name, value in headers.items()
    }
    return Reply(int(status), named, text.encode(errors="replace"))


def _raw(text: str, filename: str) -> Reply:
    """The first real response. A connector follows no redirect, so it would see no other."""
    while True:
        head, text, *_ = (*re.split(r"\n[ \t]*\n", text, maxsplit=1), "")
        first, *lines = head.split("\n")
        if not (status_line := _STATUS_LINE.fullmatch(first)):
            raise Invalid(f"{filename}: a response starts with a line such as HTTP/1.1 200 OK.")
        status, text = int(status_line[1]), text.lstrip()
        more_follow = text.startswith("HTTP/")
        # `100 Continue` and a proxy's `200 Connection established` precede the provider's answer.
        if status >= 200 and not (status == 200 and more_follow):
            return Reply(status, _headers(lines, filename), b"" if more_follow else text.encode())


def _headers(lines: list[str], filename: str) -> dict[str, str]:
    headers: dict[str, str] = {}
    for line in re.sub(r"\n[ \t]+", " ", "\n".join(lines)).split("\n") if lines else ():
        if not (field := re.fullmatch(r"([\w!#$%&'*+.^`|~-]+):(.*)", line)):
            cause = "is not a header; an empty line must come before the body"
            raise Invalid(f"{filename}: {line[:40]!r} {cause}.")
        name, value = field[1].lower(), field[2].strip()
        headers[name] = f"{headers[name]}, {value}" if name in headers else value
    return headers
