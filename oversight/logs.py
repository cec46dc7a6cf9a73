"""Logs in which text from an agent cannot pass for a record: plain lines, or JSON."""

import json
import logging
import time
from datetime import UTC, datetime
from typing import Any

# What callers may add through `extra`. Libraries add whole requests, which must stay out.
FACTS = (
    *("run", "step", "action", "connection", "agent"),
    *("attempt", "verdict", "status_code", "duration_ms"),
)


class PlainFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        when = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created))
        facts = "".join(f" {name}={value}" for name, value in _facts(record).items())
        lines = [f"{when} {record.levelname} {record.name}: {record.getMessage()}{facts}"]
        if record.exc_info:
            # An exception's message can quote an agent, so its lines are marked as continuations.
            lines += [f"    | {line}" for line in self.formatException(record.exc_info).split("\n")]
        return "\n".join(printable(line) for line in lines)


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            **_facts(record),
        }
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps(line, default=str)


def printable(text: str) -> str:
    """Spells out line breaks, terminal escapes and invisible characters."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _facts(record: logging.LogRecord) -> dict[str, Any]:
    return {name: value for name in FACTS if (value := getattr(record, name, None)) is not None}
