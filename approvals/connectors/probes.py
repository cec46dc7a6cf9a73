"""Preconditions, done checks, context and previews: one shape, one runner."""

from approvals.catalog import Catalog, CatalogAction, CatalogConnection
from approvals.catalog.language.expressions import Expression, ExpressionError
from approvals.catalog.spec import DoneCheck, FactsProbe, Precondition
from approvals.connectors.bodies import UnreadableBody
from approvals.connectors.calls import Call
from approvals.connectors.conventions import probe_body
from approvals.connectors.rendering import render_request
from approvals.connectors.replies import pick, reply_scope
from approvals.saga.errors import Invalid
from approvals.saga.readings import Finding
from approvals.saga.values import JsonObject

_Probe = Precondition | DoneCheck | FactsProbe


def check_precondition(action: CatalogAction, scope: JsonObject) -> Finding:
    if (probe := action.spec.precondition) is None:
        return Finding("Precondition", True, detail="The action has no precondition")
    return _run(probe.name, probe, action.connection_for(probe), scope)


def fetch_context(action: CatalogAction, scope: JsonObject) -> list[Finding]:
    return [
        _run(probe.name or "Context", probe, action.connection_for(probe), scope)
        for probe in action.spec.context
    ]


def fetch_preview(action: CatalogAction, scope: JsonObject) -> Finding:
    if (probe := action.spec.preview) is None:
        return Finding("Preview", None, detail="The action has no preview")
    return _run(probe.name or "Preview", probe, action.connection_for(probe), scope)


def run_check(catalog: Catalog, task: str, name: str, scope: JsonObject) -> Finding:
    checks = catalog.tasks[task].done if task in catalog.tasks else ()
    if (probe := next((each for each in checks if each.name == name), None)) is None:
        return Finding(name, None, detail=f"The task {task} has no such check")
    return _run(name, probe, catalog.connections[probe.connection], scope)


def _run(name: str, probe: _Probe, connection: CatalogConnection, scope: JsonObject) -> Finding:
    call = Call(connection)

    def ask() -> Finding:
        try:
            request = render_request(probe, scope)
            reply = call.fetch(request)
            if reply.status == 404:
                return Finding(name, False, detail=reply.status_line)
            body = probe_body(reply)
            result = pick(probe.select, scope, reply, body)
        except (Invalid, UnreadableBody) as error:
            return Finding(name, None, detail=str(error))
        if probe.select and result is None:
            return Finding(name, False, detail="The provider has no such record")
        seen = reply_scope(scope, reply, body=body, result=result)
        if isinstance(probe, FactsProbe):
            return _facts(name, probe, seen)
        return _judge(name, probe.expect, seen)

    return call.finding(name, ask)


def _judge(name: str, expect: Expression, seen: JsonObject) -> Finding:
    try:
        passed = expect.holds(seen)
    except ExpressionError as error:
        return Finding(name, None, seen["result"], error.message)
    return Finding(name, passed, seen["result"], "" if passed else f"`{expect.source}` is false")


def _facts(name: str, probe: FactsProbe, seen: JsonObject) -> Finding:
    facts, problems = {}, []
    for label, expression in probe.facts.items():
        try:
            facts[label] = expression.evaluate(seen)
        except ExpressionError as error:
            problems.append(f"{label}: {error.message}")
    return Finding(name, True, facts if probe.facts else seen["result"], "; ".join(problems))
