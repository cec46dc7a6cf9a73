"""Stored catalogs and declarations, parsed. They never change, so each is parsed once."""

import json
import threading
from collections.abc import Mapping
from functools import lru_cache

from django.db.models.expressions import RawSQL

from approvals import connectors, models
from approvals.catalog import EMPTY_CATALOG, Catalog, CatalogAction, declared_action, parse_catalog
from approvals.models.sql import query
from approvals.saga import state
from approvals.saga.actors import Actor
from approvals.saga.intake.intents import Identity

# `current_version` as a column, which spares a query when it rides along with another.
CURRENT_VERSION = RawSQL(f"SELECT max(number) FROM {models.CatalogVersion._meta.db_table}", ())
_parsing = threading.Lock()


def current_version() -> int | None:
    number: int | None = query(CURRENT_VERSION.sql)[0][0]
    return number


def current_catalog() -> Catalog:
    return catalog_at(current_version())


@lru_cache(maxsize=64)
def catalog_at(number: int | None) -> Catalog:
    if number is None:
        return EMPTY_CATALOG
    version = models.CatalogVersion.objects.get(number=number)
    return parsed(version.source, version.filename, stored=True)


def parsed(source: bytes | str, filename: str, *, stored: bool = False) -> Catalog:
    # After an apply, every thread of a worker asks at once. One parses for all.
    with _parsing:
        return _parsed(source, filename, stored)


@lru_cache(maxsize=8)
def _parsed(source: bytes | str, filename: str, stored: bool) -> Catalog:
    if stored:
        return connectors.KINDS.open_stored(source, filename)
    return parse_catalog(source, filename, connectors.KINDS)


@lru_cache(maxsize=1024)
def declared(declaration_id: int) -> CatalogAction:
    declaration = models.Declaration.objects.get(id=declaration_id)
    return declared_action(declaration.name, json.loads(declaration.body))


def current_declaration_id(agent: str, name: str) -> int | None:
    declarations = models.Declaration.objects.filter(agent=agent, name=name)
    return declarations.order_by("-id").values_list("id", flat=True).first()


def identities_of(action: str) -> frozenset[Identity]:
    return frozenset(one.identity for one in models.KnownIdentity.objects.filter(action=action))


@lru_cache(maxsize=8)
def identities_at(number: int | None) -> Mapping[str, set[Identity]]:
    """Of that catalog's actions. No agent can declare those, so only the next catalog adds one."""
    found: dict[str, set[Identity]] = {name: set() for name in catalog_at(number).actions}
    for known in models.KnownIdentity.objects.filter(action__in=list(found)):
        found[known.action].add(known.identity)
    return found


def pinned_action(step: state.Step | models.Step) -> CatalogAction:
    if step.declaration_id is not None:
        return declared(step.declaration_id)
    return catalog_at(step.catalog_version_id).pinned(step.action)


def actions_open_to(actor: Actor) -> list[CatalogAction]:
    actions = dict(current_catalog().actions)
    if actor.is_agent:
        own = models.Declaration.objects.filter(agent=actor.name).order_by("name", "-id")
        for name, declaration_id in own.distinct("name").values_list("name", "id"):
            actions.setdefault(name, declared(declaration_id))
    return [action for name, action in actions.items() if actor.may_call(name)]
