"""Tables of JSON rows, kept in memory and, if asked, in a journal file."""

import json
import threading
from collections import defaultdict
from pathlib import Path
from typing import Any, TypeAlias

Row: TypeAlias = dict[str, Any]


class Store:
    """Rows are replaced and never changed in place, so readers need no lock to keep one."""

    def __init__(self, path: Path | None = None) -> None:
        self.lock = threading.RLock()
        self._path = path
        self._tables: defaultdict[str, dict[str, Row]] = defaultdict(dict)
        if path and path.exists():
            self._load(path)

    def get(self, table: str, key: str) -> Row | None:
        with self.lock:
            return self._tables[table].get(key)

    def rows(self, table: str) -> list[Row]:
        with self.lock:
            return list(self._tables[table].values())

    def count(self, table: str) -> int:
        with self.lock:
            return len(self._tables[table])

    def put(self, table: str, key: str, row: Row) -> Row:
        self._change(table, key, row)
        return row

    def delete(self, table: str, key: str) -> None:
        self._change(table, key, None)

    def _change(self, table: str, key: str, row: Row | None) -> None:
        with self.lock:
            self._apply(table, key, row)
            if self._path:
                with self._path.open("a") as journal:
                    journal.write(json.dumps([table, key, row]) + "\n")

    def _apply(self, table: str, key: str, row: Row | None) -> None:
        if row is None:
            self._tables[table].pop(key, None)
        else:
            self._tables[table][key] = row

    def _load(self, path: Path) -> None:
        complete, newline, torn = path.read_bytes().rpartition(b"\n")
        for line in complete.splitlines():
            self._apply(*json.loads(line))
        if torn:  # the process was killed while writing
            with path.open("r+b") as journal:
                journal.truncate(len(complete) + len(newline))
