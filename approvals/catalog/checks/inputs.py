"""Whether a run's `input` has what a task or an action will read from it."""

from collections.abc import Iterator
from dataclasses import dataclass

from approvals.catalog.fields import Spec
from approvals.catalog.language.expressions import Expression, ExpressionError, absent_part
from approvals.catalog.language.scopes import expressions_in
from approvals.catalog.language.syntax import Reference
from approvals.catalog.language.templates import Path, as_text, path_segment
from approvals.saga.errors import Invalid
from approvals.saga.values import JsonObject

# A step can be sent, verified and undone though these cannot be evaluated.
OPTIONAL_PARTS = {"context", "preview", "links", "business_status", "error", "done", "not_done"}
SUCCESS: Path = ("outcome", "succeeded")
CONDITIONS = {("expect",), ("precondition", "expect"), SUCCESS}
PATHS = {("path",), *((key, "path") for key in ("request", "verify", "lookup", "precondition"))}


@dataclass(frozen=True)
class InputUse:
    reader: str  # starts a sentence: "The action charge_card"
    place: Path
    expression: Expression

    def require(self, run_input: JsonObject) -> None:
        """Raises `Invalid` only where the expression could never give what it is there for."""
        outline, scope = self.expression.outline, {"input": run_input, "run": {"input": run_input}}
        if outline.needs_every_reference(to_be_true=self.place in CONDITIONS):
            for reference in filter(_is_input, outline.references):
                if absent_part(reference, scope):
                    raise self._refusal(reference, "which the run does not have")
        if self.place in PATHS and outline.plain:
            try:
                value = self.expression.evaluate(scope)
                path_segment("" if value is None else as_text(value))
            except (ExpressionError, ValueError):
                raise self._refusal(outline.plain, "and this value cannot go into a path") from None

    def _refusal(self, reference: Reference, why: str) -> Invalid:
        field = ".".join(reference).removeprefix("run.")
        return Invalid(f"{self.reader} reads {field}, {why}.", code="missing_input", field=field)


def input_uses(reader: str, spec: Spec) -> Iterator[InputUse]:
    """`spec` is an action, or one of a task's checks."""
    for place, expression in expressions_in(spec):
        optional = place[0] in OPTIONAL_PARTS or (place[0] == "outcome" and place != SUCCESS)
        if not optional and any(map(_is_input, expression.outline.references)):
            yield InputUse(reader, place, expression)


def _is_input(reference: Reference) -> bool:
    return reference[0] == "input" or reference[:2] == ("run", "input")
