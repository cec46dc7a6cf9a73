"""Keeping every value that a run's sensitive arguments have had, so that it stays masked."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from approvals import models
from approvals.saga.state import Run, Step
from approvals.saga.values import leaves, storable_text

# Shorter values, such as a flag, would blot out unrelated text. They are masked by name only.
MIN_MASKED_CHARS = 4


def new_rows(
    run: Run, changed: Sequence[Step], before: Mapping[str, Mapping[str, Any]]
) -> list[dict[str, Any]]:
    found = {
        value
        for step in changed
        if step.sensitive
        for value in {*_values(vars(step))} - {*_values(before.get(step.key, {}))}
    }
    return [
        {"run_id": run.id, "name": name, "text": text, "term": models.SearchTerm.fold(text)}
        for name, text in sorted(found)
    ]


def _values(step: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name in step.get("sensitive", ()):
        for _, leaf in leaves([step["args"].get(name), step["requested_args"].get(name)]):
            text = "" if leaf is None or isinstance(leaf, bool) else storable_text(str(leaf))
            yield name, text if len(text.strip()) >= MIN_MASKED_CHARS else ""
