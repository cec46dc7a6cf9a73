"""The owner's YAML: parsed, checked, and ready to evaluate."""

from approvals.catalog.actions import CatalogAction
from approvals.catalog.catalog import EMPTY_CATALOG, Catalog
from approvals.catalog.connections import CatalogConnection, Unresolved
from approvals.catalog.declared import declared_action
from approvals.catalog.difference import difference
from approvals.catalog.kinds import Kind
from approvals.catalog.language.expressions import ExpressionError
from approvals.catalog.parsing import parse_catalog
from approvals.catalog.policy import Audience, Guards, Notification, Rule
from approvals.catalog.reading.problems import CatalogError, Problem
from approvals.catalog.tasks import CatalogTask

__all__ = [
    "EMPTY_CATALOG",
    "Audience",
    "Catalog",
    "CatalogAction",
    "CatalogConnection",
    "CatalogError",
    "CatalogTask",
    "ExpressionError",
    "Guards",
    "Kind",
    "Notification",
    "Problem",
    "Rule",
    "Unresolved",
    "declared_action",
    "difference",
    "parse_catalog",
]
