"""From an expression to the CEL that is evaluated. It means the same, and can be metered.

The evaluator has no hook for cost, takes a map's keys in an order that varies between processes,
and parses only 32 levels, where each link of a chain such as `a + b + c` is a level.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from itertools import groupby, pairwise

from approvals.catalog.language.cost import TURN, Loop
from approvals.catalog.language.functions import ADDED
from approvals.catalog.language.syntax import MACROS, Outline, Token, tokens

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_WEAKER_THAN_PLUS = {"?", ":", "||", "&&", "==", "!=", "<", "<=", ">", ">=", "in"}
_LINKS_IN_A_PIECE = 12
_CALLS_IN_A_PIECE = 4
_PARSE_THEIR_TEXT = {"bool", "double", "duration", "int", "timestamp", "uint"}
_Binders = Mapping[str, int]  # a macro's variable: the number of its loop


@dataclass(frozen=True)
class _Brackets:
    text: str  # the opening one
    items: list[list["Token | _Brackets"]]  # split at commas
    kind = "brackets"


_Nodes = list[Token | _Brackets]


class Rewritten:
    def __init__(self, source: str) -> None:
        self.loops: list[Loop] = []
        # Calls on a constant, each as written and as an expression that can be tried by itself.
        self.trials: list[tuple[str, str]] = []
        self.added_calls: list[tuple[str, int]] = []  # with how many arguments
        self.text = ", ".join(self._whole(nodes, {}) for nodes in _nested(tokens(source)))

    def _whole(self, nodes: _Nodes, binders: _Binders) -> str:
        """Cuts a long chain of conditionals into pieces."""
        colons = [i for i, node in enumerate(nodes) if node.text == ":"]
        marks = [i for i, node in enumerate(nodes) if node.text == "?"]
        if len(colons) > len(marks):  # a map's entry
            cut = next(c for n, c in enumerate(colons) if sum(m < c for m in marks) <= n)
            return f"{self._whole(nodes[:cut], binders)}: {self._whole(nodes[cut + 1 :], binders)}"
        if len(colons) > _LINKS_IN_A_PIECE:
            cut = colons[_LINKS_IN_A_PIECE - 1]
            head = self._whole(nodes[:cut], binders)
            return _let(self._whole(nodes[cut + 1 :], binders), f"{head} : __v")
        parts, start = [], 0
        for index, node in enumerate(nodes):
            if node.text in _WEAKER_THAN_PLUS:
                parts += [self._terms(nodes[start:index], binders), node.text]
                start = index + 1
        return " ".join([*parts, self._terms(nodes[start:], binders)])

    def _terms(self, nodes: _Nodes, binders: _Binders) -> str:
        """Cuts a long sum into pieces, still worked out from left to right."""
        signs = [
            index
            for index, (before, node) in enumerate(pairwise(nodes), start=1)
            if node.text in ("+", "-") and before.kind != "symbol"
        ]
        if len(signs) > _LINKS_IN_A_PIECE:
            cut = signs[-_LINKS_IN_A_PIECE]
            head = self._terms(nodes[:cut], binders)
            return _let(head, f"__v {self._terms(nodes[cut:], binders)}")
        return " ".join(
            _spelt(list(group)) if are_operators else self._operand(list(group), binders)
            for are_operators, group in groupby(nodes, _is_operator)
        )

    def _operand(self, nodes: _Nodes, binders: _Binders) -> str:
        """Such as `a.b[0].trim()`. Cuts a long chain of calls into pieces."""
        pieces: list[list[str]] = [[]]
        calls = 0
        for node in nodes:
            if not isinstance(node, _Brackets):
                pieces[-1].append(node.text)
            elif node.text == "(" and pieces[-1]:
                pieces[-1] = [self._call(pieces[-1], node.items, binders)]
                calls += 1
                if calls % _CALLS_IN_A_PIECE == 0:
                    pieces.append(["__v"])
            else:
                items = ", ".join(self._whole(item, binders) for item in node.items)
                pieces[-1].append(f"{node.text}{items}{_CLOSERS[node.text]}")
        return reduce(_let, map(" ".join, pieces))

    def _call(self, operand: list[str], items: list[_Nodes], binders: _Binders) -> str:
        name, receiver = operand[-1], " ".join(operand[:-2])
        if receiver and name in MACROS and len(items) in ((2, 3) if name == "map" else (2,)):
            return self._macro(receiver, name, items, binders)
        written = [self._whole(item, binders) for item in items if item]
        arguments = [receiver, *written] if receiver else written
        if name in ("min", "max"):
            listed = f"[{', '.join(arguments)}]"
            if len(arguments) == 1:
                listed = _let(f"dyn({arguments[0]})", "type(__v) == type([]) ? __v : [__v]")
            return _let(listed, f"__v[{_python(name, '__v')}]")
        if written and [node.kind for node in items[-1]] == ["string"]:
            self._note_trial(name, written[-1])
        if name in ADDED:
            self.added_calls.append((name, len(arguments)))
            return _python(name, *arguments)
        if name == "string" and len(written) == 1 and not receiver:
            choice = f"type(dyn(__v)) == type(0.0) ? {_python('positional', '__v')} : string(__v)"
            return _let(written[0], choice)
        call = f"{name}({', '.join(written)})"
        return f"{receiver}.{call}" if receiver else call

    def _note_trial(self, name: str, constant: str) -> None:
        call = f"{name}({constant})"
        if name == "matches":
            self.trials.append((call, _python(name, "''", constant)))
        elif name.startswith("get"):
            self.trials.append((call, f"timestamp(0).{call}"))
        elif name in _PARSE_THEIR_TEXT:
            self.trials.append((call, call))

    def _macro(self, receiver: str, name: str, items: list[_Nodes], binders: _Binders) -> str:
        variable = _spelt(items[0])
        keeps = {"filter": ["true"], "map": ["", "every"][3 - len(items) :]}.get(name, [""])
        bodies = [
            self._turn(variable, body, keep, binders)
            for body, keep in zip(items[1:], keeps, strict=True)
        ]
        if name in ("filter", "map"):
            # A request that is sent again must be the same bytes.
            in_order = f"type(__v) == type({{}}) ? {_python('keys', '__v')} : __v"
            receiver = _let(f"dyn({receiver})", in_order)
        name = "exists_one" if name == "existsOne" else name
        return f"{receiver}.{name}({variable}, {', '.join(bodies)})"

    def _turn(self, variable: str, body: _Nodes, keeps: str, binders: _Binders) -> str:
        number, source = len(self.loops), _spelt(body)
        binders = {**binders, variable: number}
        reads = tuple((binders.get(path[0]), path) for path in Outline(source).mentions)
        self.loops.append(Loop(TURN + len(source), reads, keeps))
        ended = _let(self._whole(body, binders), f"__end({number}, [__v]) ? __v : dyn(false)")
        return f"__within() && __begin({number}, [{variable}]) ? {ended} : dyn(false)"


def _is_operator(node: Token | _Brackets) -> bool:
    return node.kind == "symbol" and node.text != "."


def _let(value: str, use: str) -> str:
    return f"cel.bind(__v, {value}, {use})"


def _python(name: str, *arguments: str) -> str:
    return f"__call('{name}', [{', '.join(arguments)}])"


def _nested(stream: Iterator[Token]) -> list[_Nodes]:
    """Up to the bracket that closes what is open."""
    items: list[_Nodes] = [[]]
    for token in stream:
        if token.text in _CLOSERS.values():
            break
        if token.text == ",":
            items.append([])
        else:
            opens = token.text in _CLOSERS
            items[-1].append(_Brackets(token.text, _nested(stream)) if opens else token)
    return items


def _spelt(nodes: _Nodes) -> str:
    return " ".join(
        f"{node.text}{', '.join(map(_spelt, node.items))}{_CLOSERS[node.text]}"
        if isinstance(node, _Brackets)
        else node.text
        for node in nodes
    )
