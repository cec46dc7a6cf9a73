"""A form for a step's arguments, made from its action's schema."""

import json
import re
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from approvals.catalog import CatalogAction
from approvals.catalog.actions import argument_path
from approvals.catalog.checks import shapes
from approvals.catalog.language.templates import as_text
from approvals.forms.base import Form, note_field, unix_lines
from approvals.forms.money import parse_money
from approvals.saga.errors import Invalid, Refusal
from approvals.saga.money import decimal_text, is_currency
from approvals.saga.state import Step
from approvals.saga.values import Json, canonical
from approvals.templatetags.text import plain, words

Path = tuple[str | int, ...]
ABSENT: Any = object()
MAX_LINE_CHARS = 80


class Argument:
    """One value as text, and back. `read` is only asked about text that the person changed."""

    hint = ""

    def __init__(self, schema: Json, value: Json) -> None:
        self.schema, self.value = schema, value

    @property
    def text(self) -> str:
        return "" if self.value is ABSENT or self.value is None else self.write()

    def write(self) -> str:
        return as_text(self.value)

    def read(self, text: str) -> Json:
        was_crlf = "\r\n" in self.text and "\n" not in self.text.replace("\r\n", "")
        return text.replace("\n", "\r\n") if was_crlf else text

    def widget(self, is_prose: bool = False) -> forms.Widget:
        lines = unix_lines(self.text).count("\n") + len(self.text) // MAX_LINE_CHARS
        if lines or is_prose:
            return forms.Textarea({"rows": min(lines + 2, 18)})
        return forms.TextInput()


class Number(Argument):
    def read(self, text: str) -> Json:
        if not re.fullmatch(r"-?[0-9]{1,19}(\.[0-9]{1,15})?", text := text.strip()):
            raise ValidationError("Type digits only, with a point before any decimals.")
        return float(text) if "." in text else int(text)


class Money(Argument):
    currency = ""

    def write(self) -> str:
        return decimal_text(self.value, self.currency)

    def read(self, text: str) -> Json:
        return parse_money(text, self.currency)


class Choice(Argument):
    @property
    def options(self) -> dict[str, Json]:
        return {canonical(one): one for one in shapes.choices(self.schema) or (True, False)}

    def write(self) -> str:
        return canonical(self.value)

    def read(self, text: str) -> Json:
        if text not in self.options:
            raise ValidationError("Choose one of the options.")
        return self.options[text]

    def widget(self, is_prose: bool = False) -> forms.Widget:
        labels = {"true": "Yes", "false": "No"}
        named = [(key, labels.get(key, plain(as_text(one)))) for key, one in self.options.items()]
        return forms.Select(choices=[("", "Not set"), *named])


class Lines(Argument):
    hint = "One on each line."

    def write(self) -> str:
        return "\n".join(self.value)

    def read(self, text: str) -> Json:
        return [line.strip() for line in text.split("\n") if line.strip()]

    def widget(self, is_prose: bool = False) -> forms.Widget:
        return super().widget(is_prose=True)


class Structure(Argument):
    hint = "Written as JSON."

    def write(self) -> str:
        return json.dumps(self.value, indent=2, ensure_ascii=False)

    def read(self, text: str) -> Json:
        try:
            return json.loads(text)
        except (ValueError, RecursionError) as error:
            raise ValidationError(f"This is not valid JSON: {error}.") from None


class EditForm(Form):
    revision = forms.IntegerField(widget=forms.HiddenInput)
    note = note_field("Why you changed it (optional)", rows=2, help_text="The agent is told.")

    def __init__(self, data: QueryDict | None, step: Step, action: CatalogAction) -> None:
        super().__init__(data, initial={"revision": step.revision})
        self.step, self.action = step, action
        self.arguments: dict[str, tuple[Path, Argument]] = {}
        money = action.spec.money
        self._amount_at = argument_path(money.amount) if money else ()
        self._currency_at = argument_path(money.currency) if money else ()
        for path, schema, value in _leaves(action.schema, step.args, ()):
            if path[0] not in action.terms.identity:
                self._add(path, schema, value)

    @property
    def argument_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.arguments]

    def clean(self) -> dict[str, Any]:
        """Adds `args`: all of them, in their normal form."""
        args = deepcopy(dict(self.step.args))
        currency = self.cleaned_data.get(_name_of(self._currency_at), "").strip().upper()
        for name, (path, argument) in self.arguments.items():
            if name not in self.data or name in self.errors:
                continue
            typed = unix_lines(self.cleaned_data[name])
            untouched = typed == unix_lines(argument.text)
            if isinstance(argument, Money) and is_currency(currency):
                untouched = untouched and currency == argument.currency
                argument.currency = currency
            try:
                if not untouched:
                    _put(args, path, argument.read(typed) if typed.strip() else ABSENT)
            except ValidationError as error:
                self.add_error(name, error)
        try:
            if not self.errors:
                args = dict(self.action.describe(args).args)
        except Invalid as refusal:
            self.refuse(refusal)
        return {**self.cleaned_data, "args": args}

    def refuse(self, refusal: Refusal) -> None:
        place = f"{refusal.field}."
        name = next((name for name in self.arguments if place.startswith(f"{name}.")), None)
        message = refusal.message
        if name:
            message = message.replace(name, str(self.fields[name].label), 1)
            if isinstance(self.arguments[name][1], Money) and message[-1].isdigit():
                message += " in minor units, such as cents"
        self.add_error(name, message)

    def _add(self, path: Path, schema: Json, value: Json) -> None:
        argument = _kind_of(schema, value)(schema, value)
        if path == self._amount_at and self.step.currency:
            argument = Money(schema, value)
            argument.currency = self.step.currency
            argument.hint = (
                f"In whole units and decimals, such as {decimal_text(123450, self.step.currency)}."
            )
        description = schema.get("description", "") if isinstance(schema, dict) else ""
        self.arguments[_name_of(path)] = (path, argument)
        self.fields[_name_of(path)] = forms.CharField(
            label=": ".join(map(words, path)),
            required=False,
            strip=False,
            initial=argument.text,
            # A schema describes an amount in minor units, which is not what is typed here.
            help_text=argument.hint
            if isinstance(argument, Money)
            else f"{description} {argument.hint}".strip(),
            widget=argument.widget(path[0] in self.action.terms.free_text),
        )


def _leaves(schema: Json, args: Json, above: Path) -> Iterator[tuple[Path, Json, Json]]:
    for name in dict.fromkeys([*shapes.property_names(schema), *args]):
        inner, value = shapes.field_of(schema, name), args.get(name, ABSENT)
        if isinstance(value, dict) and shapes.property_names(inner):
            yield from _leaves(inner, value, (*above, name))
        else:
            yield (*above, name), inner, value


def _kind_of(schema: Json, value: Json) -> type[Argument]:
    given = value is not ABSENT and value is not None
    types = {shapes.json_type(value)} if given else (shapes.json_types(schema) or set()) - {"null"}
    if shapes.choices(schema) or types == {"boolean"}:
        return Choice
    if types == {"array"}:
        items = schema.get("items") if isinstance(schema, dict) else None
        are_lines = shapes.json_types(items) == {"string"} and all(
            isinstance(one, str) and one.splitlines() == [one.strip()]
            for one in (value if given else ())
        )
        return Lines if are_lines else Structure
    return Number if types == {"number"} else Argument if types == {"string"} else Structure


def _name_of(path: Path) -> str:
    return ".".join(map(str, ("args", *path)))


def _put(args: Json, path: Path, value: Json) -> None:
    for name in path[:-1]:
        args = args[name]
    if value is ABSENT:
        args.pop(path[-1], None)
    else:
        args[path[-1]] = value
