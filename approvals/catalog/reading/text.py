"""A catalog's bytes, as editors and chat windows leave them, turned into one normal text."""

import json
import re

from approvals.catalog.reading.problems import CatalogError, Problem

MAX_CHARACTERS = 500_000

_FENCES = ("```", "```yaml", "```yml")
_SPACES = " \u00a0\u2007\u202f"
# Indentation, list dashes and the gap after a key: where a no-break space can only mean a space.
_LAYOUT = re.compile(rf"[{_SPACES}]*(?:-[{_SPACES}]+)*(?:[\w-]+:[{_SPACES}\t]+)?")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def normal_text(data: bytes | str, filename: str) -> str:
    text = data[: MAX_CHARACTERS * 4 + 8]
    if len(text) == len(data) and isinstance(text, bytes):
        text = decoded(text, filename)
    if isinstance(text, bytes) or len(text) > MAX_CHARACTERS:
        cause = f"a catalog may have at most {MAX_CHARACTERS:,} characters"
        raise CatalogError([Problem(filename, 1, "", cause)])
    lines = re.split(r"\r*\n|\r", text.lstrip("\ufeff").rstrip("\x1a"))
    for number, line in enumerate(lines, start=1):
        if found := _UNPRINTABLE.search(line):
            cause = f"the unprintable character U+{ord(found.group()):04X} is not allowed"
            raise CatalogError([Problem(filename, number, "", cause)])
    if not any(line.startswith(" ") for line in lines):
        # Among spaces a tab's width would be a guess; with none, it is one level.
        lines = [re.sub(r"^\t+", lambda tabs: "  " * len(tabs[0]), line) for line in lines]
    return "\n".join(map(_tidy, lines)).rstrip("\n") + "\n"


def _tidy(line: str) -> str:
    line = line.rstrip(_SPACES + "\t")
    if line in _FENCES:
        return ""
    return _LAYOUT.sub(lambda layout: re.sub(r"\s", " ", layout.group()), line, count=1)


def decoded(data: bytes, filename: str) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding, "replace").count("\n") + 1
        cause = f"this line is not valid {error.encoding.upper()}; save the file as UTF-8"
        raise CatalogError([Problem(filename, line, "", cause)]) from None
