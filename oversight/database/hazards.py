"""What Oversight relies on in a server, and cannot set for itself."""

from collections.abc import Iterator
from typing import NamedTuple

from oversight.database.sessions import Session
from oversight.embedded.postgres import THROWAWAY

FORGETS = "a crash can forget what was sent"
HIDES_DAMAGE = "damaged rows can go missing unnoticed"
# By parameter: the values that will do, and the harm of any other.
REQUIRED = {
    "fsync": (["on"], FORGETS),
    "full_page_writes": (["on"], "a crash can corrupt the record of what was sent"),
    "zero_damaged_pages": (["off"], HIDES_DAMAGE),
    "ignore_checksum_failure": (["off"], HIDES_DAMAGE),
    "server_encoding": (["UTF8"], "some text cannot be stored"),
    "session_replication_role": (["origin", "local"], "no trigger protects the events"),
    "in_hot_standby": (["off"], "nothing can be stored"),
    # A session could overrule this one. But it is how a database is frozen for a move, and
    # whatever was sent from here afterwards would be sent again from the copy.
    "default_transaction_read_only": (["off"], "nothing can be stored"),
}
ADVISED = {"autovacuum": (["on"], "everything gets slower and slower")}
UNLOGGED = """
    SELECT relname FROM pg_class
    WHERE relpersistence = 'u' AND relkind = 'r' AND starts_with(relname, 'approvals_') ORDER BY 1
"""


class Hazard(NamedTuple):
    text: str
    is_grave: bool


def hazards_of(database: Session) -> Iterator[Hazard]:
    found = dict(database.execute("SELECT name, setting FROM pg_settings").fetchall())
    for name, (wanted, harm) in (REQUIRED | ADVISED).items():
        if found.get(name, wanted[0]) not in wanted:
            is_meant = name == "fsync" and found.get("cluster_name") == THROWAWAY
            text = f"{name} is {found[name]}, so {harm}. It must be {wanted[0]}."
            yield Hazard(text, name in REQUIRED and not is_meant)
    for (table,) in database.execute(UNLOGGED):
        yield Hazard(f"The table {table} is unlogged, so {FORGETS}. Make it LOGGED.", True)
