import re

import pytest

from approvals.catalog import EMPTY_CATALOG, CatalogError, difference
from approvals.catalog.reading.document import Document
from tests.catalog.helpers import SHOP, edited, line_of, parse, problems


def indented(unit):
    return re.sub(r"(?m)^(  )+", lambda found: unit * (len(found[0]) // 2), SHOP)


SAVED_AS = {
    "bom": SHOP.encode("utf-8-sig"),
    "crlf": SHOP.replace("\n", "\r\n").encode(),
    "cr": SHOP.replace("\n", "\r"),
    "utf-16": SHOP.encode("utf-16"),
    "utf-16 without a mark": SHOP.encode("utf-16-be"),
    "utf-16, little end first, without a mark": SHOP.encode("utf-16-le"),
    "utf-16, big end first": f"\ufeff{SHOP}".encode("utf-16-be"),
    "utf-32": SHOP.encode("utf-32"),
    "utf-32, big end first": f"\ufeff{SHOP}".encode("utf-32-be"),
    "trailing spaces": SHOP.replace("\n", " \t\n"),
    "no-break spaces": indented("\u00a0\u00a0"),
    "tabs": indented("\t"),
    "no last line break": SHOP.rstrip(),
}


@pytest.mark.parametrize("data", SAVED_AS.values(), ids=SAVED_AS)
def test_however_it_was_saved_it_is_the_same_catalog(data):
    assert parse(data).source == SHOP


def test_a_catalog_pasted_with_its_markdown_fence_is_the_same_catalog():
    assert difference(parse(), parse(f"```yaml\n{SHOP}```\n")) == []


def test_the_empty_catalog_can_be_stored_and_read():
    assert difference(EMPTY_CATALOG, parse(EMPTY_CATALOG.source)) == []


def test_another_encoding_is_refused_at_its_line():
    (problem,) = problems(SHOP.encode("cp1252"))
    assert problem.line == line_of("—", SHOP)
    assert "save the file as UTF-8" in problem.cause


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_mark_does_not_move_the_line_of_a_broken_character(encoding):
    (problem,) = problems("a: 1\n\ud800: 2\n".encode(encoding, "surrogatepass"))
    assert problem.line == 2


def test_only_jsons_own_spellings_stop_being_text():
    text = "[2026-01-02, no, 007, +4420, 1_000, 12:30, .inf, 1e999, '1', -12, 1.5, true, null]"
    assert Document(text, "f").data == [
        *("2026-01-02", "no", "007", "+4420", "1_000", "12:30", ".inf", "1e999", "1"),
        *(-12, 1.5, True, None),
    ]


def test_a_mappings_own_keys_beat_merged_ones():
    assert Document("a: &a {x: 1, y: 2}\nb: {y: 3, <<: *a}", "f").data["b"] == {"x": 1, "y": 3}


def test_every_problem_is_reported_at_once_with_its_line():
    text = edited("    identity: [order_id]", "    identiy: [order_id]")
    text = edited("    then: ask", "    then: ask\n    then: allow", text)
    text = edited("channel: mail", "channel: male", text)
    with pytest.raises(CatalogError) as caught:
        parse(text)
    assert caught.value.message.splitlines() == [
        f"shop.yaml:{line_of('identiy', text)}: unknown key identiy; did you mean identity?"
        " (at actions.charge.identiy)",
        f"shop.yaml:{line_of('then: allow', text)}: duplicate key then,"
        f" first given on line {line_of('then: ask', text)} (at rules.0.then)",
        f"shop.yaml:{line_of('male', text)}: unknown connection male; did you mean mail?"
        " (at notify.0.channel)",
    ]


ALIAS_BOMB = "a0: &a0 [x]\n" + "".join(
    f"a{n}: &a{n} [{f'*a{n - 1},' * 10}]\n" for n in range(1, 12)
)
ALIAS_CHAIN = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 60))
UNREADABLE = {
    "starts with `version: 1`": "",
    "at most 500,000 characters": b"#" * 3_000_000,
    "once its aliases are expanded": ALIAS_BOMB,
    "levels deep": "[" * 50_000,
    "more than 40 levels": ALIAS_CHAIN,
    "no finished anchor": "a: &a [*a]",
    "tags are not supported": "a: !!python/name:os.getcwd",
    "one YAML document": "version: 1\n---\nversion: 1",
    "U+0000": "version: 1\na: \0",
    "half of a character": 'a: "\\ud800"',
    "needs quotes": "a: {b: ${args.x}}",
    "indent with spaces": "a:\n  b:\n\tc: 1",
    "directive or escape": 'a: "\\UFFFFFFFF"',
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_an_unreadable_file_is_refused_with_its_cause(cause):
    assert cause in problems(UNREADABLE[cause])[0].cause
