"""Plain logs in which only a real record starts at the margin."""

import logging
import time


class PlainFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        when = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created))
        lines = [f"{when} {record.levelname} {record.name}: {record.getMessage()}"]
        if record.exc_info:
            # An exception's message can quote an agent, so its lines are marked as continuations.
            lines += [f"    | {line}" for line in self.formatException(record.exc_info).split("\n")]
        return "\n".join(printable(line) for line in lines)


def printable(text: str) -> str:
    """Spells out line breaks, terminal escapes and invisible characters."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
