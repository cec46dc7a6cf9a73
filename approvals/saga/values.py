"""JSON values, made safe to store and stable to compare."""

import hashlib
import json
import math
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any, TypeAlias

Json: TypeAlias = Any
JsonObject: TypeAlias = Mapping[str, Json]

SECRET = "[secret]"  # stands where a provider has echoed a credential

# `canonical`, for a value that is storable already.
spelled = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode


def storable_text(text: str) -> str:
    """Replace what PostgreSQL cannot hold: NUL and lone surrogates."""
    if text.isascii() and "\x00" not in text:
        return text
    return text.encode(errors="replace").decode().replace("\x00", "\ufffd")


def storable(value: Json) -> Json:
    """The value as it will come back from the database, with `100.0` as `100`."""
    if isinstance(value, str):
        return storable_text(value)
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float):
        if not math.isfinite(value):
            return str(value)
        return int(Decimal(repr(value))) if value.is_integer() else value
    if isinstance(value, (list, tuple)):
        return [storable(item) for item in value]
    if isinstance(value, (dict, Mapping)):  # The first test is much quicker.
        return {storable_text(str(key)): storable(item) for key, item in value.items()}
    return value


def canonical(value: Json) -> str:
    """One spelling per value. Unlike `==`, it tells `true` from `1`."""
    return spelled(storable(value))


def digest(value: Json) -> str:
    return hashlib.sha256(canonical(value).encode()).hexdigest()


def leaves(value: Json, path: str = "") -> Iterator[tuple[str, Json]]:
    """Every scalar inside the value, with its dotted path."""
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield from leaves(item, f"{path}.{key}" if path else key)
    elif isinstance(value, list | tuple):
        for index, item in enumerate(value):
            yield from leaves(item, f"{path}.{index}" if path else str(index))
    else:
        yield path, value


def hides_a_secret(value: Json) -> bool:
    """Such a value is not what the provider said, so no request may be made from it."""
    return any(isinstance(leaf, str) and SECRET in leaf for _, leaf in leaves(value))


def sentence(text: str) -> str:
    """The text with a full stop, so that another sentence can follow it."""
    text = text.strip()
    return text if not text or text[-1] in ".!?" else f"{text}."
