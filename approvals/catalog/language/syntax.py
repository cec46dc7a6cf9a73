"""The little of CEL's grammar that we read ourselves, because the evaluator exposes no tree."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

_TOKEN = re.compile(
    r"""(?P<skip>\s+|//[^\n]*)
    |(?P<string>[bB]?[rR](?:\"\"\".*?\"\"\"|'''.*?'''|"[^"\n]*"|'[^'\n]*')
        |[bB]?(?:\"\"\"(?:\\.|[^\\])*?\"\"\"|'''(?:\\.|[^\\])*?'''
            |"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'))
    |(?P<number>0[xX][0-9a-fA-F]+[uU]?|(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?[uU]?)
    |(?P<name>[A-Za-z_][A-Za-z0-9_]*)
    |(?P<quoted_name>`[^`]*`)
    |(?P<symbol>==|!=|<=|>=|&&|\|\||.)""",
    re.VERBOSE | re.DOTALL,
)
MACROS = {"all", "exists", "exists_one", "existsOne", "filter", "map"}
_TYPES = {"bool", "bytes", "double", "int", "list", "map", "null_type", "string", "type", "uint"}
_TYPE_PACKAGE = "google"  # as in google.protobuf.Timestamp
_WORDS = {"true", "false", "null", "in"}
_COMPARISONS = {"==", "!=", "<", "<=", ">", ">=", "in"}
# What may stand beside a comparison without being part of either side.
_BOUNDARIES = {"", "&&", "||", "(", ")", "?", ":", ","}
_DEPTH = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}

Reference = tuple[str, ...]
Literal = str | float | bool | None


@dataclass(frozen=True)
class Token:
    kind: str
    text: str
    end: int = 0


_EDGE = Token("edge", "")


@dataclass(frozen=True)
class Comparison:
    """`args.amount >= 100`, either way round. `in [...]` gives one `==` for each item."""

    reference: Reference
    operator: str
    literal: Literal


def tokens(source: str, start: int = 0) -> Iterator[Token]:
    for match in _TOKEN.finditer(source, start):
        if match.lastgroup != "skip":
            yield Token(match.lastgroup or "", match.group(), match.end())


def closing_brace(text: str, start: int) -> int | None:
    """Where the CEL that begins at `start` ends, past any braces and strings of its own."""
    depth = 0
    for token in tokens(text, start):
        depth += {"{": 1, "}": -1}.get(token.text, 0)
        if depth < 0:
            return token.end - 1
    return None


class Outline:
    """The variables that a valid expression reads, and the constants it compares them with."""

    def __init__(self, source: str) -> None:
        self._tokens = list(tokens(source))
        self.words = frozenset(token.text for token in self._tokens if token.kind != "string")
        self.strings = frozenset(
            text for token in self._tokens for text in _literal(token) if isinstance(text, str)
        )
        self.calls = frozenset(
            token.text
            for token, after in pairwise(self._tokens)
            if token.kind == "name" and after.text == "(" and token.text != "in"
        )
        found = list(self._find_references())
        # With repeats, and with whatever is spelt like a type: a macro's variable may be.
        self.mentions = tuple(reference for reference, _, _ in found)
        self._spans = [span for span in found if span[0][0] not in (*_TYPES, _TYPE_PACKAGE)]
        self.references = tuple(dict.fromkeys(reference for reference, _, _ in self._spans))
        # Set when the whole expression is one reference, such as `args.amount`.
        self.plain = next(
            (ref for ref, start, end in self._spans if (start, end) == (0, len(self._tokens))), None
        )

    def needs_every_reference(self, *, to_be_true: bool) -> bool:
        """`a && b` can be false without `b`, but not true. Whatever else branches is a no."""
        branching = {"has", "||", "?", "!", *MACROS, *(() if to_be_true else ("&&",))}
        return self.words.isdisjoint(branching)

    def leads_to_result(self, path: Reference) -> bool:
        """Whether the expression goes through `path` other than in the condition of a `?`."""
        return any(
            reference[: len(path)] == path and not self._is_in_condition(end)
            for reference, _, end in self._spans
        )

    def items_to_choose_by(self) -> list[tuple[str, str]]:
        """Each `list[index]` that only the conditions of `?` read: its list, and the whole."""
        found = [(item, self._is_in_condition(end)) for item, end in self._find_items()]
        given = {item for item, in_condition in found if not in_condition}
        return list(dict.fromkeys(item for item, _ in found if item not in given))

    def _find_items(self) -> Iterator[tuple[tuple[str, str], int]]:
        def spelt(start: int, end: int) -> str:
            return " ".join(token.text for token in self._tokens[start:end])

        start = 0  # of the operand, such as `a.b(c)[0]`
        around: list[tuple[int, int]] = []  # for each open bracket: that start, and its own place
        for index, token in enumerate(self._tokens):
            depth = _DEPTH.get(token.text, 0)
            if depth > 0:
                around.append((start, index))
            if depth < 0:
                start, opened = around.pop()
                if token.text == "]" and start < opened:
                    yield (spelt(start, opened), spelt(start, index + 1)), index + 1
            elif token.text == "in" or (token.kind == "symbol" and token.text != "."):
                start = index + 1

    def _is_in_condition(self, index: int) -> bool:
        depth = 0
        for token in self._tokens[index:]:
            depth = max(0, depth + _DEPTH.get(token.text, 0))
            if not depth and token.text in ("?", ":"):
                return token.text == "?"
        return False

    def comparisons(self) -> Iterator[Comparison]:
        for reference, start, end in self._spans:
            before, after = self._at(start - 1).text, self._at(end).text
            if before in _BOUNDARIES and after in _COMPARISONS:
                operator = "==" if after == "in" else after
                literals = self._list(end + 1) if after == "in" else self._operand(end + 1, end + 2)
            elif after in _BOUNDARIES and before in _COMPARISONS - {"in"}:
                operator, literals = before, self._operand(start - 2, start - 3)
            else:
                continue
            yield from (Comparison(reference, operator, literal) for literal in literals)

    def _at(self, index: int) -> Token:
        return self._tokens[index] if 0 <= index < len(self._tokens) else _EDGE

    def _operand(self, index: int, beyond: int) -> list[Literal]:
        return _literal(self._at(index)) if self._at(beyond).text in _BOUNDARIES else []

    def _list(self, index: int) -> list[Literal]:
        literals: list[Literal] = []
        separator = "["
        while self._at(index).text == separator and (item := _literal(self._at(index + 1))):
            literals += item
            index, separator = index + 2, ","
        closed = self._at(index).text == "]" and self._at(index + 1).text in _BOUNDARIES
        return literals if closed else []

    def _find_references(self) -> Iterator[tuple[Reference, int, int]]:
        bound: list[str] = []  # for each open parenthesis, the variable that its macro binds
        for index, token in enumerate(self._tokens):
            before, after = self._at(index - 1).text, self._at(index + 1).text
            if token.text == "(":
                is_macro = before in MACROS and self._at(index - 2).text == "."
                bound.append(after if is_macro else "")
            elif token.text == ")":
                del bound[-1:]
            elif token.kind == "name" and token.text not in (*_WORDS, *bound):
                is_field_or_function = before == "." or after == "("
                if not is_field_or_function:
                    yield self._reference(index)

    def _reference(self, start: int) -> tuple[Reference, int, int]:
        names, index = [self._at(start).text], start + 1
        while True:
            opener, item, closer = (self._at(index + offset) for offset in range(3))
            if opener.text == "." and item.kind == "name" and closer.text != "(":
                names.append(item.text)
                index += 2
            elif (opener.text, item.kind, closer.text) == ("[", "string", "]") and _literal(item):
                names.append(str(_literal(item)[0]))
                index += 3
            else:
                return tuple(names), start, index


def _literal(token: Token) -> list[Literal]:
    """The token's value, or nothing when it is not a simple constant."""
    if token.text in ("true", "false", "null"):
        return [None if token.text == "null" else token.text == "true"]
    if token.kind == "number" and re.fullmatch(r"[0-9.]+", token.text):
        return [float(token.text)]
    if token.kind == "string" and token.text[0] in "\"'" and "\\" not in token.text:
        return [ast.literal_eval(token.text)]
    return []
