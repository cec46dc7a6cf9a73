from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from approvals.catalog.durations import format_duration, parse_duration
from approvals.catalog.language.expressions import Expression, ExpressionError, MissingValue
from approvals.catalog.language.templates import (
    JsonTemplate,
    Template,
    header_value,
    html_text,
    path_segment,
)


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("sum(body.items.map(item, item.n))", 5),
        ("sum([])", 0),
        ("decimal(8400, 'usd')", "84.00"),
        ("decimal(8400, 'JPY')", "8400"),
        ("decimal(-5, 'KWD')", "-0.005"),
        ("body.nothing", None),
        ("body.whole + 1", 3),
        ("body.long_id", str(2**70)),
        ("body.broken", "?"),
        ("'A@B'.lowerAscii().split('@')[1]", "b"),
        ("timestamp('2026-01-02T00:00:00Z').getFullYear()", 2026),
    ],
)
def test_an_expression_gives_exact_json(source, value):
    body = {"items": [{"n": 2}, {"n": 3}], "nothing": None, "whole": 2.0}
    body |= {"long_id": 2**70, "broken": "\ud800"}
    assert Expression(source).evaluate({"body": body}) == value


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("body.a.b", "body.a is missing"),
        ("body.list[3]", "no such item"),
        ("body.nothing.b", "null or has the wrong type"),
        ("1 / 0", "divide by zero"),
        ("1.0 / 0.0", "not a finite number"),
        ("9223372036854775807 + 1", "overflow"),
        ("sum([9223372036854775807, 1])", "too large"),
        ("sum([true])", "list of numbers"),
        ("decimal(1.5, 'USD')", "whole number"),
        ("b'ab'", "not a JSON value"),
    ],
)
def test_every_failure_is_one_error_with_its_cause(source, cause):
    with pytest.raises(ExpressionError, match=cause):
        Expression(source).evaluate({"body": {"list": [], "nothing": None}})


def test_a_deeply_nested_reply_is_refused_before_it_reaches_the_evaluator():
    body = []
    for _ in range(5000):
        body = [body]
    with pytest.raises(ExpressionError, match="nested too deeply"):
        Expression("size(body)").evaluate({"body": body})


@pytest.mark.parametrize("source", ["1" + "+1" * 2000, "1" + "+1" * 99 + "+", "1 +", " "])
def test_source_that_cannot_be_compiled_safely_is_refused(source):
    with pytest.raises(ValueError, match=r"expression|not valid CEL"):
        Expression(source)


def test_one_expression_serves_many_threads():
    expression = Expression("sum([args.n, args.n])")
    with ThreadPoolExecutor(8) as pool:
        results = pool.map(lambda n: expression.evaluate({"args": {"n": n}}), range(500))
    assert list(results) == list(range(0, 1000, 2))


def test_a_macros_variable_is_free_only_outside_it():
    expression = Expression("args.l.exists(x, x.a == 'y.z') && x['b'].c.size() > 0")
    assert expression.outline.references == (("args", "l"), ("x", "b", "c"))


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("${args.n}", 3),
        ("n=${args.n} ${args.n > 1}", "n=3 true"),
        ("${{'a': {'b': '}'}}.a.b}!", "}!"),
        ("$${args.n}", "$3"),
        (r"\${args.n}", "${args.n}"),
        ("say ${args.text}", "say ${args.n}"),
        ({"a": "${args.absent}", "b": ["${args.absent}", 1]}, {"b": [1]}),
        ({"a": "${decimal(args.absent, 'USD')}", "b": "${args.null_}"}, {"b": None}),
        ("note: ${args.absent}", "note: "),
    ],
)
def test_a_template_fills_in_data_once(source, value):
    scope = {"args": {"n": 3, "text": "${args.n}", "null_": None}}
    assert JsonTemplate(source).render(scope) == value


def test_only_an_argument_may_be_absent():
    template = JsonTemplate({"id": "${has(args.id) ? args.id : identifiers.id}"})
    with pytest.raises(MissingValue, match=r"identifiers\.id is missing"):
        template.render({"args": {}, "identifiers": {}})


def test_values_are_encoded_for_their_place_and_the_authors_text_is_not():
    scope = {"args": {"x": "<a>/?"}}
    assert Template("/a/${args.x}").text(scope, path_segment) == "/a/%3Ca%3E%2F%3F"
    assert Template("<b>${args.x}").text(scope, html_text) == "<b>&lt;a&gt;/?"


@pytest.mark.parametrize(
    ("value", "encode"),
    [("..", path_segment), ("", path_segment), (None, path_segment), ("a\r\nb", header_value)],
)
def test_a_value_that_would_change_its_surroundings_is_refused(value, encode):
    with pytest.raises(ExpressionError):
        Template("/a/${args.x}").text({"args": {"x": value}}, encode)


@pytest.mark.parametrize("text", ["500ms", "10s", "5m", "1h30m", "30d", "0s"])
def test_a_duration_reads_back_as_written(text):
    assert format_duration(parse_duration(text)) == text


def test_a_duration_may_have_fractions_and_spaces():
    assert parse_duration(" 1.5 h ") == timedelta(minutes=90)


@pytest.mark.parametrize("text", [10, "10", "", "-5m", "5M", "1,5h", "9999999999999d"])
def test_an_unclear_duration_is_refused(text):
    with pytest.raises(ValueError, match="must be"):
        parse_duration(text)


@pytest.mark.parametrize(
    "source",
    [
        'response.headers["X-Message-Id"] == "Ab1"',
        'response.headers["x-message-id"] == "Ab1"',
        '"X-Message-Id" in response.headers && !("X-Other" in response.headers)',
        'has(response.headers.Location) && response.headers.Location == "/1"',
    ],
)
def test_a_header_is_found_in_any_letter_case(source):
    response = {"status": 202, "headers": {"x-message-id": "Ab1", "location": "/1"}}
    assert Expression(source).holds({"response": response})
