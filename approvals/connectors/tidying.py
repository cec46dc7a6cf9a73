"""Makes what a provider said fit to store: no secrets, and a bounded size."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from urllib.parse import quote, quote_plus

from approvals.saga.readings import Finding, Reading
from approvals.saga.values import Json, canonical, storable, storable_text

HIDDEN = "[secret]"
MAX_VALUE_BYTES = 64 * 1024
MAX_TEXT_CHARS = 500
MAX_STATUS_CHARS = 100
MAX_IDENTIFIER_CHARS = 500
MAX_PROBLEMS = 20
# A shorter secret could be part of an innocent word or id, so it is hidden only as a whole word.
_DISTINCTIVE_CHARS = 12


class Tidier:
    """Secrets go first: a text that was cut could end in half of one."""

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        spellings = {
            spelling
            for secret in secrets
            for spelling in (secret, quote(secret, safe=""), quote_plus(secret))
            if secret
        }
        self._secrets = sorted(spellings, key=len, reverse=True)

    def reading(self, reading: Reading) -> Reading:
        problems = list(reading.problems)

        def whole(place: str, value: Json, max_chars: int = MAX_VALUE_BYTES) -> Json:
            """These feed later requests, so a part of one would be worse than none."""
            value = self.scrub(value)
            if _size(value) > MAX_VALUE_BYTES or (type(value) is str and len(value) > max_chars):
                problems.append(f"{place}: the value is too large to keep")
                return None
            return value

        identifiers = {
            name: kept
            for name, value in reading.identifiers.items()
            if (kept := whole(f"identifiers.{name}", value, MAX_IDENTIFIER_CHARS)) is not None
        }
        return replace(
            reading,
            detail=self._text(reading.detail),
            identifiers=identifiers,
            business_status=self._text(reading.business_status, MAX_STATUS_CHARS),
            result=_shrunk(self.scrub(reading.result)),
            done=whole("done", reading.done),
            not_done=whole("not_done", reading.not_done),
            problems=tuple(self._text(each) for each in problems[:MAX_PROBLEMS]),
        )

    def finding(self, finding: Finding) -> Finding:
        saw = _shrunk(self.scrub(finding.saw))
        return replace(finding, saw=saw, detail=self._text(finding.detail))

    def scrub(self, value: Json) -> Json:
        if isinstance(value, Mapping):
            return {self.scrub(str(key)): self.scrub(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.scrub(item) for item in value]
        if not isinstance(value, str):
            return storable(value)
        for secret in self._secrets:
            if len(secret) >= _DISTINCTIVE_CHARS:
                value = value.replace(secret, HIDDEN)
            elif secret in value:
                value = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", HIDDEN, value)
        return storable_text(value)

    def _text(self, text: str, max_chars: int = MAX_TEXT_CHARS) -> str:
        text = " ".join(self.scrub(text).split())
        return text if len(text) <= max_chars else text[: max_chars - 1] + "…"


def _size(value: Json) -> int:
    return len(canonical(value).encode())


def _shrunk(value: Json) -> Json:
    """An object that is too large keeps its smallest fields, and counts the others."""
    if _size(value) <= MAX_VALUE_BYTES:
        return value
    if not isinstance(value, dict):
        return {"_left_out": 1}
    sizes = {key: _size({key: item}) for key, item in value.items()}
    kept, room = {}, MAX_VALUE_BYTES - 32
    for key in sorted(sizes, key=sizes.__getitem__):
        room -= sizes[key]
        if room < 0:
            break
        kept[key] = value[key]
    return kept | {"_left_out": len(value) - len(kept)}
