"""What a reply means when an expression cannot be evaluated on it."""

import pytest

from approvals.connectors import check_precondition, observe
from tests.connectors.catalogs import KEY, LOOKUP, charge, http, scope, send

OURS = {"id": "ch_1", "ref": KEY, "status": "settled"}
BY_KEY = "body.data.filter(r, r.ref == idempotency_key)[0]"
BY_TAG = "body.data[0].tags[0] == idempotency_key ? body.data[0] : null"
IF_IT_HAS_ONE = "body.data.filter(r, has(r.ref) && r.ref == idempotency_key)[0]"


@pytest.mark.parametrize(
    ("select", "body", "verdict"),
    [
        (BY_KEY, {"data": [{"id": "ch_0"}, OURS]}, "unreadable"),
        (BY_KEY, {"data": [{"ref": "another"}]}, "not_found"),
        (BY_KEY, {"total": 0}, "not_found"),
        (IF_IT_HAS_ONE, {"data": [{"id": "ch_0"}, OURS]}, "succeeded"),
        ("body.data.filter(r, r.refs[0] == 'a')[0]", {"data": [{"refs": []}]}, "unreadable"),
        ("body.data.filter(r, r.refs[0] == 'a')[0]", {"data": [{"refs": ["b"]}]}, "not_found"),
        ("body.data.filter(r, r.id == identifiers.charge_id)[0]", {"data": [OURS]}, "unreadable"),
        ("body.data[0].charge", {"data": [OURS]}, "unreadable"),
        ("body.data[0].charge", {"data": []}, "not_found"),
        ("body.ref == idempotency_key ? body : null", {"id": "ch_1"}, "unreadable"),
        ("size(body.data) > 0 ? body.data[0] : null", {"total": 0}, "not_found"),
        ("body.charge", {"total": 0}, "not_found"),
        (BY_TAG, {"data": [{"tags": []}]}, "unreadable"),
        (BY_TAG, {"data": [{"tags": ["another"]}]}, "not_found"),
        (BY_TAG, {"data": [OURS | {"tags": [KEY]}]}, "succeeded"),
        (BY_TAG, {"data": []}, "not_found"),
        ("body.data.filter(r, r.x[0] ? true : false)[0]", {"data": [{"x": [False]}]}, "not_found"),
        (f"size(body.data) > 0 ? ({BY_TAG}) : null", {"data": [{"tags": []}]}, "unreadable"),
        (f"'a' in [{BY_KEY}.tags[0]] ? {BY_KEY} : null", {"data": []}, "not_found"),
        (f"'a' in [{BY_KEY}.x[0]] ? {BY_KEY} : null", {"data": [OURS | {"x": []}]}, "unreadable"),
        ("body.ref.split(':')[1] == idempotency_key ? body : null", {"ref": "a"}, "unreadable"),
        ("body.pages[0] == 1 ? body.data[0] : null", {"pages": [1], "data": []}, "not_found"),
    ],
)
def test_a_select_that_fails_on_a_record_cannot_tell(provider, select, body, verdict):
    action = charge(http(provider.answers(200, body).url), lookup=LOOKUP | {"select": select})
    assert observe(action, scope(), [KEY]).verdict == verdict


def test_so_it_is_for_a_precondition(provider):
    probe = {"path": "/charges", "select": BY_KEY, "expect": "true"}
    action = charge(http(provider.answers(200, {"data": [{}]}).url), precondition=probe)
    finding = check_precondition(action, scope())
    assert finding.passed is None
    assert "ref is missing" in finding.detail


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ({"lines": [{}, {"error": "no stock"}]}, "failed"),
        ({"lines": [{}]}, "succeeded"),
        ({}, "succeeded"),
        ({"lines": [{}] * 10_000 + [{"error": "no stock"}]}, "in_doubt"),
    ],
)
def test_success_does_not_slip_past_a_failure(provider, body, verdict):
    outcome = {"failed": "result.lines.exists(l, l.error != '')", "succeeded": "true"}
    assert send(charge(http(provider.answers(200, body).url), outcome=outcome)).verdict == verdict
