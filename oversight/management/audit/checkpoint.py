"""Print where every chain ends now. Keep it where this database's administrators cannot write."""

import codecs
import json
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from django.utils import timezone

from approvals.selectors.audit.chains import Head, heads, snapshot
from oversight.errors import SetupError
from oversight.management.progress import Count, progress

VERSION = 1
MAX_LINE_CHARS = 1000


def add_arguments(parser: ArgumentParser) -> None:
    """It has none."""


def run(command: BaseCommand, **options: Any) -> None:
    written = Count()
    command.stdout.write(json.dumps({"checkpoint": VERSION, "at": timezone.now().isoformat()}))
    with snapshot(), progress(lambda: f"Wrote {written.done:,} chains"):
        for head in heads():
            command.stdout.write(json.dumps(head._asdict()))
            written.done += 1
    command.stdout.write(json.dumps({"chains": written.done}))


def read(file: Path) -> Iterator[Head]:
    """A damaged file is an error: one that was cut short would vouch for less than it seems to."""
    lines, count, latest = _lines(file), 0, None
    first = next(lines, None)
    if first is None or first[1].get("checkpoint") != VERSION:
        raise _unusable(file, 1)
    for number, line in lines:
        if line == {"chains": count}:
            if extra := next(lines, None):
                raise _unusable(file, extra[0])
            return
        head = Head(*(line.get(name) for name in Head._fields))
        if list(map(type, head)) != [str, int, str] or (latest and head.chain <= latest.chain):
            raise _unusable(file, number)
        count, latest = count + 1, head
        yield head
    raise SetupError(f"{file} was cut short: its last line is missing.")


def _lines(file: Path) -> Iterator[tuple[int, Any]]:
    try:
        with file.open("rb") as raw:
            # PowerShell's `>` writes UTF-16.
            is_wide = raw.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        with file.open(encoding="utf-16" if is_wide else "utf-8-sig", errors="replace") as text:
            for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_CHARS), ""), start=1):
                if line.strip():
                    yield number, _parsed(line, file, number)
    except OSError as error:
        raise SetupError(f"Cannot read {file}: {error.strerror}.") from None


def _parsed(line: str, file: Path, number: int) -> dict[str, Any]:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise _unusable(file, number)
    return value


def _unusable(file: Path, number: int) -> SetupError:
    return SetupError(f"{file}, line {number}: not as `oversight audit checkpoint` writes it.")
