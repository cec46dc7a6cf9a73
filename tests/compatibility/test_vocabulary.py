"""A catalog, a shell script or an error handler written for the release keeps working.

Each is described as a JSON Schema of its input, so that one comparison serves them all.
"""

import argparse
import re
from copy import deepcopy
from datetime import timedelta
from enum import Enum
from pathlib import Path
from typing import Literal, get_args, get_origin

import pytest
from django.core.management import get_commands, load_command_class
from pydantic import BaseModel

from approvals.catalog import Guards, Notification, Rule
from approvals.catalog.books import BooksSpec
from approvals.catalog.channels import CHANNELS
from approvals.catalog.durations import format_duration
from approvals.catalog.parsing import Sections
from approvals.catalog.spec import ActionSpec, Inquiry, Request
from approvals.catalog.tasks import TaskSpec
from approvals.connectors import KINDS
from tests.compatibility.schemas import breaks, released

ROOT = Path(__file__).parents[2]
NOT_IN_THE_API = {
    # Signing in.
    *("address_taken", "deactivated", "groups_missing", "no_name", "no_role", "not_invited"),
    *("other_account", "other_domain"),
    # What only the console and commands do.
    *("channel_not_found", "invalid_catalog", "last_admin", "name_taken", "no_email"),
    *("nobody_to_nudge", "not_failed", "nudged_recently", "own_access", "required"),
    "user_not_found",
    # Workers put it into a step's detail, and callbacks answer `forbidden`.
    "connection_unresolved",
    # Defaults, which each refusal of the API replaces.
    *("conflict", "not_found", "refused", "too_many"),
}


def catalog_keys():
    parts = {"catalog": Sections, "action": ActionSpec, "task": TaskSpec, "rule": Rule}
    parts |= {"notify": Notification, "guards": Guards, "books": BooksSpec}
    parts |= {f"{kind.name} connection": kind.connection_model for kind in (*KINDS, *CHANNELS)}
    described = {name: keys_of(model) for name, model in parts.items()}
    for kind in KINDS:
        described[f"{kind.name} action"] = keys_of(kind.action_model, ActionSpec.model_fields)
    return {"properties": described}


def keys_of(model, inherited=()):
    fields = {
        field.alias or name: field
        for name, field in model.model_fields.items()
        if name not in inherited
    }
    return {
        "properties": {
            key: values_of(field.annotation) | default_of(field) for key, field in fields.items()
        },
        "required": [key for key, field in fields.items() if field.is_required()],
    }


def values_of(annotation):
    if get_origin(annotation) is Literal:
        return {"enum": list(get_args(annotation))}
    if inner := get_args(annotation):
        return next(filter(None, map(values_of, inner)), {})
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return {"enum": [member.value for member in annotation]}
    if isinstance(annotation, type) and issubclass(annotation, Inquiry):
        return keys_of(annotation.asking(Request))
    is_model = isinstance(annotation, type) and issubclass(annotation, BaseModel)
    return keys_of(annotation) if is_model else {}


def default_of(field):
    if isinstance(field.default, timedelta):
        return {"default": format_duration(field.default)}
    return {"default": field.default} if type(field.default) in (str, int, bool) else {}


def command_line():
    names = sorted(name for name, app in get_commands().items() if app == "oversight")
    commands = {name: load_command_class("oversight", name) for name in names}
    parsers = {name: command.create_parser("oversight", name) for name, command in commands.items()}
    described = {name: arguments_of(parser) for name, parser in parsers.items()}
    return {"properties": described | {"migrate": {}}}  # Its flags are Django's.


def arguments_of(parser):
    arguments, required, position = {}, [], 0
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            arguments |= {verb: arguments_of(one) for verb, one in action.choices.items()}
        elif action.help != argparse.SUPPRESS and action.dest != "help":
            position += not action.option_strings
            names = action.option_strings or [f"argument {position}"]
            shape = {"type": "boolean" if action.nargs == 0 else "string"}
            shape |= {"enum": list(map(str, action.choices))} if action.choices else {}
            shape |= default_of(action)
            arguments |= dict.fromkeys(names, shape)
            required += names[-1:] if action.required else []
    return {"properties": arguments, "required": required}


def error_codes():
    manual = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| [45]\d\d \|.*\|(.*)\|$", manual, re.MULTILINE)
    return {"enum": sorted(set(re.findall(r"`(\w+)`", "".join(rows))))}


DESCRIPTIONS = {"catalog": catalog_keys, "command-line": command_line, "error-codes": error_codes}


@pytest.mark.parametrize("name", DESCRIPTIONS)
def test_nothing_that_was_released_is_broken(name):
    current = DESCRIPTIONS[name]()
    assert list(breaks(released(name, current), current, name, is_input=True)) == []


def test_the_manual_lists_the_error_codes_that_there_are():
    listed = set(error_codes()["enum"])
    source = "".join(file.read_text(encoding="utf-8") for file in ROOT.glob("approvals/**/*.py"))
    assert listed <= set(re.findall(r'"(\w+)"', source))
    assert set(re.findall(r'\bcode ?= ?"(\w+)"', source)) - listed == NOT_IN_THE_API


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("catalog", ("action", "verify", "every")),
        ("catalog", ("http connection", "auth", "oauth2", "token_url")),
        ("catalog", ("smtp action", "message", "bcc")),
        ("catalog", ("books", "list", "next")),
        ("command-line", ("agent", "add", "--may-declare")),
        ("command-line", ("audit", "verify")),
    ],
)
def test_taking_a_name_away_is_a_break_and_adding_it_is_none(name, path):
    whole = DESCRIPTIONS[name]()
    without = holder = deepcopy(whole)
    for key in path[:-1]:
        holder = holder["properties"][key]
    del holder["properties"][path[-1]]
    assert list(breaks(whole, without, "", is_input=True)) == [f".{'.'.join(path)}: removed"]
    assert list(breaks(without, whole, "", is_input=True)) == []
