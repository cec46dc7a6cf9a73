from pathlib import Path

import pytest

from approvals.catalog import CatalogError, declared_action, parse_catalog
from approvals.connectors import KINDS
from approvals.saga.errors import Invalid

SHOP = Path(__file__).with_name("shop.yaml").read_text(encoding="utf-8")


def parse(text=SHOP):
    return parse_catalog(text, "shop.yaml", KINDS)


def edited(old, new, text=SHOP):
    assert old in text
    return text.replace(old, new, 1)


def problems(text):
    with pytest.raises(CatalogError) as caught:
        parse(text)
    return caught.value.problems


def line_of(fragment, text):
    return text[: text.index(fragment)].count("\n") + 1


def action_with(properties, **keys):
    return declared_action("act", {"identity": [], "args": {"properties": properties}, **keys})


def refusal(call, *args, **keys):
    with pytest.raises(Invalid) as caught:
        call(*args, **keys)
    return caught.value
