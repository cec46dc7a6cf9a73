from approvals.saga.calls.typed import identifiers_of
from approvals.saga.state import Step
from approvals.saga.values import JsonObject


def typed_as_seen(step: Step) -> JsonObject | None:
    """The identifiers that a person typed, and the provider's record under them."""
    if not (step.typed and (identifiers := identifiers_of(step))):
        return None
    found = step.typed.record
    record = found and {
        "name": found.name,
        "passed": bool(found.passed),
        "saw": found.saw,
        "detail": found.detail,
    }
    return {"identifiers": identifiers, "record": record}
