"""A schema's regular expressions, on an engine that never backtracks."""

import math
import re
from collections.abc import Callable
from functools import lru_cache

from pydantic_core import SchemaError, SchemaValidator, core_schema

# The engine's time grows with the pattern's expanded size times the length of the text.
_MAX_SIZE = 200_000
_MAX_WORK = 200_000_000
_REPEAT = re.compile(r"([)}*+?]?)\{[0-9, ]*?([0-9]+)[, ]*\}")
_UNICODE_CLASS_SIZE = 2000
# In JSON Schema these are ASCII; the engine would take letters and digits of every script.
_ASCII = {r"\d": "[0-9]", r"\D": "[^0-9]", r"\w": "[0-9A-Za-z_]", r"\W": "[^0-9A-Za-z_]"}


@lru_cache(maxsize=64)
def matcher(pattern: str) -> Callable[[str], bool]:
    """Raises `ValueError` for a pattern that cannot be used. Too long a text does not match."""
    size = _expanded_size(pattern)
    if size > _MAX_SIZE:
        raise ValueError("the pattern repeats too much; use minLength and maxLength")
    pattern = re.sub(r"\\.", lambda escape: _ASCII.get(escape[0], escape[0]), pattern)
    schema = core_schema.str_schema(
        pattern=pattern, regex_engine="rust-regex", max_length=_MAX_WORK // size
    )
    try:
        return SchemaValidator(schema).isinstance_python
    except SchemaError:
        raise ValueError(
            "the pattern is not a regular expression, is too large, or uses look-around or "
            "back-references, which are not supported"
        ) from None


def _expanded_size(pattern: str) -> int:
    """An upper bound: repeats of groups may nest, and so multiply."""
    repeats = [(before, max(int(count[:9]), 1)) for before, count in _REPEAT.findall(pattern)]
    stacked = re.search(r"\}\s*\{|\(\?[a-zA-Z]*x", pattern)
    nested = math.prod(count for before, count in repeats if before or stacked)
    longest = max((count for before, count in repeats if not (before or stacked)), default=1)
    classes = len(re.findall(r"\\[pP]", pattern))
    return (len(pattern) + 1 + classes * _UNICODE_CLASS_SIZE) * nested * longest
