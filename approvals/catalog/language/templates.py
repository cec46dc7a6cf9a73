"""Values with `${…}` in them. What an expression yields is data, and is never read again."""

import html
from collections.abc import Callable, Iterator, Mapping
from typing import TypeAlias
from urllib.parse import quote

from approvals.catalog.language.expressions import Expression, ExpressionError, MissingValue
from approvals.catalog.language.syntax import closing_brace
from approvals.saga.values import Json, JsonObject, canonical

# Makes one value safe for the text around it. It may raise `ValueError` to refuse the value.
Encoder: TypeAlias = Callable[[str], str]
Path: TypeAlias = tuple[str | int, ...]

_OMITTED = object()


class ErrorInside(ValueError):
    """A fault at `path` below the value that is being validated."""

    def __init__(self, message: str, path: Path) -> None:
        super().__init__(message)
        self.path = path


def plain(text: str) -> str:
    return text


def path_segment(text: str) -> str:
    if text in ("", ".", ".."):
        raise ValueError(f'"{text}" cannot be part of a path')
    return quote(text, safe="")


def html_text(text: str) -> str:
    return html.escape(text)


def header_value(text: str) -> str:
    if any(char < " " or char in "\x7f\x85\u2028\u2029" for char in text.replace("\t", "")):
        raise ValueError("a header cannot hold a line break or a control character")
    return text


def as_text(value: Json) -> str:
    """Text as it is, and anything else as JSON: `true`, `12`, `["a"]`."""
    return value if isinstance(value, str) else canonical(value)


class Template:
    """One string. `\\${` is a literal `${`. Raises `ValueError` when it cannot be parsed."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.parts = tuple(part for part in _split(source) if part)
        self.expressions = tuple(part for part in self.parts if isinstance(part, Expression))
        # Set when the template is one `${…}` and nothing else.
        self.alone = self.expressions[0] if self.expressions and len(self.parts) == 1 else None

    def __repr__(self) -> str:
        return f"Template({self.source!r})"

    def text(self, scope: JsonObject, encode: Encoder = plain, *, absent: str | None = None) -> str:
        """Always text, with each value passed through `encode`.

        A null, or an optional argument that was not given, becomes `absent`. Without `absent`
        it raises `MissingValue`, as any other missing key does.
        """
        return "".join(
            part if isinstance(part, str) else _encoded(part, scope, encode, absent)
            for part in self.parts
        )


class JsonTemplate:
    """Any JSON value whose strings are templates. Keys are never templates."""

    def __init__(self, source: Json) -> None:
        self.source = source
        self._tree = _parse(source)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.source!r})"

    def render(self, scope: JsonObject, encode: Encoder = plain) -> Json:
        """Fill in the values. Raises `ExpressionError`.

        `${…}` alone keeps its type and is not encoded; when it reads an optional argument that
        was not given, its field or list item is left out (the whole value: None). Inside longer
        text, values go through `encode`, and such an argument is empty.
        """
        value = _render(self._tree, scope, encode)
        return None if value is _OMITTED else value

    def templates(self) -> Iterator[tuple[Path, Template]]:
        return _templates(self._tree, ())


class FieldsTemplate(JsonTemplate):
    """A `JsonTemplate` that is a mapping: a query, headers, a form, arguments."""

    def render(self, scope: JsonObject, encode: Encoder = plain) -> dict[str, Json]:
        return dict(super().render(scope, encode))


def _split(source: str) -> Iterator[str | Expression]:
    position = 0
    while (start := source.find("${", position)) >= 0:
        if source[position:start].endswith("\\"):
            yield source[position : start - 1] + "${"
            position = start + 2
            continue
        end = closing_brace(source, start + 2)
        if end is None:
            raise ValueError("a ${ is never closed; write \\${ for those two characters")
        yield source[position:start]
        yield Expression(source[start + 2 : end])
        position = end + 1
    yield source[position:]


def _parse(value: Json, path: Path = ()) -> Json:
    if isinstance(value, Mapping):
        return {key: _parse(item, (*path, key)) for key, item in value.items()}
    if isinstance(value, list):
        return [_parse(item, (*path, index)) for index, item in enumerate(value)]
    try:
        return Template(value) if isinstance(value, str) else value
    except ValueError as error:
        raise ErrorInside(str(error), path) from None


def _templates(tree: Json, path: Path) -> Iterator[tuple[Path, Template]]:
    if isinstance(tree, Template):
        yield path, tree
    elif isinstance(tree, dict | list):
        for key, item in tree.items() if isinstance(tree, dict) else enumerate(tree):
            yield from _templates(item, (*path, key))


def _render(tree: Json, scope: JsonObject, encode: Encoder) -> Json:
    if isinstance(tree, dict):
        fields = ((key, _render(item, scope, encode)) for key, item in tree.items())
        return {key: value for key, value in fields if value is not _OMITTED}
    if isinstance(tree, list):
        items = (_render(item, scope, encode) for item in tree)
        return [value for value in items if value is not _OMITTED]
    if not isinstance(tree, Template):
        return tree
    return _value(tree.alone, scope) if tree.alone else tree.text(scope, encode, absent="")


def _value(expression: Expression, scope: JsonObject) -> Json:
    try:
        return expression.evaluate(scope)
    except MissingValue as error:
        if error.reference[:1] == ("args",):
            return _OMITTED
        raise


def _encoded(expression: Expression, scope: JsonObject, encode: Encoder, absent: str | None) -> str:
    value = expression.evaluate(scope) if absent is None else _value(expression, scope)
    if value is None or value is _OMITTED:
        if absent is None:
            raise MissingValue(f"`{expression.source}` is null", expression.outline.plain or ())
        return absent
    try:
        return encode(as_text(value))
    except ValueError as error:
        field = ".".join(expression.outline.plain or ()) or None
        raise ExpressionError(f"`{expression.source}`: {error}", field=field) from None
