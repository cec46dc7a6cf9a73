"""Inserts, updates and deletions that go to the server together, one part for each table."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, TypeVar

from django.db import connection, models
from pydantic_core import to_json

from approvals.models.sql import Fields, query

Item = TypeVar("Item")
Table = type[models.Model]
Columns = tuple[str, ...]
Part = tuple[str, list[str]]  # of a statement, with its values

# The server reads many small documents quicker than one large one.
MAX_ROWS_PER_PART = 250


class Writes:
    """Between two flushes, each row may be written once."""

    def __init__(self) -> None:
        self._updates: defaultdict[tuple[Table, Columns], list[tuple[Sequence[str], Fields]]]
        self._updates = defaultdict(list)
        self._inserts: defaultdict[tuple[Table, bool], list[Fields]] = defaultdict(list)
        self._deletions: defaultdict[tuple[Table, Columns], list[Fields]] = defaultdict(list)

    def insert(self, table: Table, rows: Sequence[Fields], *, unless_there: bool = False) -> None:
        defaults = _defaults_of(table)
        self._inserts[table, unless_there] += ({**defaults, **row} for row in rows)

    def update(self, table: Table, changes: Fields, **where: Any) -> None:
        """`where` names one row by its key, or by an id with an index and a number."""
        self._updates[table, tuple(where)].append(([*map(str, where.values())], changes))

    def delete(self, table: Table, rows: Sequence[Fields]) -> None:
        """The rows that have these values."""
        for row in rows:
            self._deletions[table, tuple(row)].append(row)

    def flush(self) -> None:
        """What is added afterwards is written after what came before."""
        statements: defaultdict[int, list[Part]] = defaultdict(list)
        for number, part in self._parts():
            statements[number].append(part)
        for pending in (self._updates, self._inserts, self._deletions):
            pending.clear()
        for parts in statements.values():
            parts.sort(key=lambda part: part[0])  # So that fewer statements are prepared.
            values = [value for _, own in parts for value in own]
            query(_as_one(tuple(text for text, _ in parts)), values)

    def _parts(self) -> Iterator[tuple[int, Part]]:
        """Each with the number of its statement."""
        for (table, where), updates in self._updates.items():
            for number, some in _pieces(updates):
                changed = tuple(sorted(set[str]().union(*(changes for _, changes in some))))
                by_row = {" ".join(row): changes for row, changes in some}
                firsts = _json([row[0] for row, _ in some])
                yield number, (_update_of(table, changed, where), [_json(by_row), firsts])
        for (table, unless_there), rows in self._inserts.items():
            statement = _insert_into(table) + " ON CONFLICT DO NOTHING" * unless_there
            yield from ((number, (statement, [_json(some)])) for number, some in _pieces(rows))
        for (table, columns), rows in self._deletions.items():
            statement = _delete_from(table, columns)
            yield from ((number, (statement, [_json(some)])) for number, some in _pieces(rows))


def _pieces(items: list[Item]) -> Iterator[tuple[int, list[Item]]]:
    starts = range(0, len(items), MAX_ROWS_PER_PART)
    return enumerate(items[start : start + MAX_ROWS_PER_PART] for start in starts)


def _json(value: Any) -> str:
    return to_json(value).decode()


def _listed(columns: Sequence[str]) -> str:
    return ",".join(f'"{column}"' for column in columns)


def _columns_of(table: Table) -> list[Any]:
    return [field for field in table._meta.concrete_fields if field is not table._meta.auto_field]


@cache
def _defaults_of(table: Table) -> Fields:
    return {
        field.attname: field.get_default() for field in _columns_of(table) if field.has_default()
    }


@cache
def _insert_into(table: Table) -> str:
    name, columns = table._meta.db_table, _listed([field.column for field in _columns_of(table)])
    rows = f"jsonb_populate_recordset(NULL::{name}, %s::jsonb)"
    return f"INSERT INTO {name} ({columns}) SELECT {columns} FROM {rows}"


@lru_cache(maxsize=1024)
def _update_of(table: Table, changed: Columns, where: Columns) -> str:
    first: Any = table._meta.get_field(where[0])
    columns, kind = _listed(changed), first.rel_db_type(connection)
    changes = f"given -> concat_ws(' ', {', '.join(f'stored.{column}' for column in where)})"
    return (
        f"UPDATE {table._meta.db_table} AS stored SET ({columns}) = "
        f"(SELECT {columns} FROM jsonb_populate_record(stored, {changes})) "
        f"FROM CAST(%s AS jsonb) AS given WHERE {changes} IS NOT NULL "
        f"AND stored.{where[0]} = ANY(ARRAY(SELECT json_array_elements_text(%s::json)::{kind}))"
    )


@cache
def _delete_from(table: Table, where: Columns) -> str:
    name, columns = table._meta.db_table, _listed(where)
    given = f"SELECT {columns} FROM jsonb_populate_recordset(NULL::{name}, %s::jsonb)"
    return f"DELETE FROM {name} WHERE ({columns}) IN ({given})"


@lru_cache(maxsize=1024)
def _as_one(parts: tuple[str, ...]) -> str:
    return f"WITH {', '.join(f'part_{n} AS ({part})' for n, part in enumerate(parts))} SELECT"
