"""Expressions against CEL's language definition, and what `apply` refuses."""

import pytest

from approvals.catalog import parse_catalog
from approvals.catalog.language.expressions import Expression, ExpressionError
from approvals.connectors import KINDS
from tests.catalog.helpers import edited, line_of, problems

RULE = 'action == "charge" && args.amount >= 100000'
ARGS = {"lines": [{}, {"kind": "gift"}], "prices": dict.fromkeys("qwertyu", 1), "n": 40, "no": None}
NIGHT = "timestamp('2026-03-01T00:30:15.250+02:00')"  # Saturday 28 February in UTC
TOO_DEEP = "(" * 60 + "true" + ")" * 60

MACROS = [
    "args.lines.exists(l, l.kind == 'gift')",
    "!args.lines.all(l, l.kind == 'book')",
    "[0, 2].exists(n, 4 / n == 2) && ![0, 2].all(n, 4 / n == 1)",
    "[].all(n, false) && ![].exists(n, true)",
    "[1, 2].exists_one(n, n > 1) && ![2, 2].exists_one(n, n > 1) && [2].existsOne(n, n > 1)",
    "[1, 2, 3].map(n, n > 1, n * 2) == [4, 6] && [1, 2].filter(n, n > 1) == [2]",
    "[1].map(n, [n].map(n, n + 1) + [n]) == [[2, 1]]",
    "[1u].map(n, n + 1u) == [2u] && [1].map(n, null) == [null]",
    "[[1]].all(list, list.all(map, map == 1))",
    "[1].all(args, args == 1) && args.n == 40",
    "args.prices.map(key, key).join() == 'eqrtuwy' && args.prices.exists(key, key == 'q')",
    "(args.absent || true) && !(args.absent && false) && (true ? true : args.absent)",
    "has(args.no) && !has(args.absent) // null is a value",
    "{true ? 'a' : 'b': false ? 1 : 2, 'c': 3,} == {'a': 2, 'c': 3}",
]
STRINGS = [
    "size('größe') == 5 && '🎁'.size() == 1 && size(bytes('ö')) == 2",
    "string(true) == 'true' && bool('false') == false && string(b'\\xc3\\xb6') == 'ö'",
    r"'\x41\101\u0041' == 'AAA' && size(r'\n') == 2 && '''a'b''' == 'a\'b'",
    r"'a1'.matches('\\d') && !'٣'.matches('\\d') && !'a\n'.matches('a$') && matches('ö', '^.$')",
    "'Z' < 'a' && 'abc'.contains('') && 'abc'.startsWith('ab') && 'abc'.endsWith('bc')",
    "'ÖB'.lowerAscii() == 'Öb' && 'öb'.upperAscii() == 'öB' && trim(' a ') == 'a'",
    "'a,b,c'.split(',', 2) == ['a', 'b,c'] && 'abc'.split('', 2) == ['a', 'bc']",
    "'a,b'.split(',', 0) == [] && 'ab'.split('') == ['a', 'b'] && ['a', 'b'].join('-') == 'a-b'",
    "'aaa'.replace('a', 'b', 2) == 'bba' && 'größe'.substring(2, 4) == 'öß'",
]
NUMBERS = [
    "-7 / 2 == -3 && -7 % 2 == -1 && 1 - -1 == 2 && .5 + 1e1 == 10.5 && 0x1F == 31",
    "args.n == 40.0 && args.n < 40.5 && args.n == 40u && args.n in [40.0] && args.n != '40'",
    "int(-2.9) == -2 && int('12') == 12 && uint(2.9) == 2u && double('1e3') == 1000.0",
    "string(1234567.5) == '1234567.5' && string(1e8) == '100000000' && string(-3) == '-3'",
    "min(3, 1.5) == 1.5 && max([1u, 2u]) + 1u == 3u && [2, 1].min() == 1 && max(4) == 4",
    "type(args.n) == int && type(args.no) == null_type && type(args.prices) == map",
    "size(args.lines) < 2.5 && (args.n > 99 ? 1 : null) == null && size([1] + ['a']) == 2",
]
TIMES = [
    "string(timestamp(1700000000)) == '2023-11-14T22:13:20Z'",
    "int(timestamp('2023-11-14T23:13:20+01:00')) == 1700000000",
    f"{NIGHT}.getHours() == 22 && {NIGHT}.getDate() == 28 && {NIGHT}.getDayOfMonth() == 27",
    f"{NIGHT}.getMonth() == 1 && {NIGHT}.getDayOfWeek() == 6 && {NIGHT}.getDayOfYear() == 58",
    f"{NIGHT}.getHours('Asia/Tokyo') == 7 && {NIGHT}.getMinutes('-03:30') == 0",
    f"{NIGHT}.getMilliseconds() == 250 && {NIGHT} - duration('1h') < {NIGHT}",
    "string(duration('1h30m')) == '5400s' && duration('1.5h').getMinutes() == 90",
    "string(timestamp(0) + duration('1ns')) == '1970-01-01T00:00:00.000000001Z'",
    "max([timestamp(5), timestamp(1)]) - timestamp(1) == duration('4s')",
    "type(timestamp(0)) == google.protobuf.Timestamp",
]
LONG_CHAINS = [
    "1000" + " - 2 + 1" * 70 + " == 930",
    "(" + "".join(f"args.n == {n} ? {n * 2} : " for n in range(90)) + "0) == 80",
    "'a'" + ".replace('a', 'b').replace('b', 'a')" * 25 + ".upperAscii() == 'A'",
    " || ".join(f"args.n == {n}" for n in range(200)),
]


@pytest.mark.parametrize("source", MACROS + STRINGS + NUMBERS + TIMES + LONG_CHAINS)
def test_what_the_definition_makes_true_is_true_and_may_be_applied(source):
    expression = Expression(source)
    assert expression.holds({"args": ARGS})
    assert list(expression.flaws()) == []


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("args.lines.exists(l, l.kind == 'book')", "kind is missing"),
        ("args.lines.all(l, l.kind == 'gift')", "kind is missing"),
        ("args.lines.exists_one(l, l.kind == 'gift')", "kind is missing"),
        ("args.lines.filter(l, l.kind == 'gift')", "kind is missing"),
        ("args.lines.all(l, 1)", "wrong type"),
        ("args.no.map(n, n)", "wrong type"),
        ("args.lines[-1]", "no such item"),
        ("args.n + 1.0", "wrong type"),
        ("args.no.trim()", "wrong type"),
        ("'abc'.substring(1, 9)", "outside a text of 3"),
        ("-(-9223372036854775807 - 1)", "overflow"),
        ("uint(-args.n)", "range"),
        ("{'a': 1, 'a': 2}", "duplicate key"),
        ("timestamp('9999-12-31T23:59:59Z') + duration('1s')", "overflow"),
    ],
)
def test_what_the_definition_makes_an_error_is_one(source, cause):
    with pytest.raises(ExpressionError, match=cause):
        Expression(source).evaluate({"args": ARGS})


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("size(1) > 0", "'size' applied to '(int)'"),
        ("size(action) + 0.5 > 1", "applied to '(int, double)'"),
        ("action.contains()", "'contains'"),
        ("action.trim(1) == action", "gives trim() too few or too many"),
        ("duration('1d') > duration('1h')", "`duration('1d')` always fails"),
        ("timestamp('2026-01-02') > timestamp(0)", "always fails"),
        ("timestamp(0).getHours('Europe/Atlantis') > 8", "timezone"),
        ("action.matches('(?=a)')", "not RE2"),
        (TOO_DEEP, "nested too deeply"),
        ("(" * 1900 + "true" + ")" * 1900, "nested too deeply"),
    ],
    ids=lambda text: text[:30],
)
def test_what_can_never_be_evaluated_is_not_applied_but_a_stored_catalog_opens(source, cause):
    text = edited(RULE, f'"{source}"')
    (problem,) = problems(text)
    assert cause in problem.cause
    assert (problem.path, problem.line) == ("rules.0.when", line_of(source, text))
    (match,) = parse_catalog(text, "", KINDS, stored=True).match_rules({"action": "charge"})
    assert (match.then, bool(match.problem)) == ("ask", True)


@pytest.mark.parametrize(
    ("old", "new", "path"),
    [
        ("Email ${args.to}", "Email ${size(1)}", "title"),
        ('result.status == "settled"', "size(1) > 0", "outcome.succeeded"),
        ('result.status == "shipped"', "size(1) > 0", "done.0.expect"),
    ],
)
def test_actions_and_tasks_are_held_to_the_same(old, new, path):
    (problem,) = problems(edited(old, new))
    assert problem.path.endswith(path)
