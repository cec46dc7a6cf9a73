"""A large database, made by copying real runs in SQL. Their events are not copied."""

from benchmarks.rig import Rig

PERIOD = "interval '29 days'"
COLUMNS = """
    SELECT column_name, data_type FROM information_schema.columns
    WHERE table_name = %s AND is_identity = 'NO' ORDER BY ordinal_position
"""


def _own(value: str) -> str:
    """A copy's own id, where the original has this one."""
    return f"md5({value}::text || n)::uuid"


def copy_run(rig: Rig, run_id: str, order: str, numbers: range, spread_over: int) -> None:
    """Copy `n` of the run is `n / spread_over` of the period older, and is about `order-n`."""
    of_run = f"run_id = '{run_id}'"
    place = {"run_id": _own("run_id"), "step_id": _own("step_id")}

    def renamed(column: str) -> str:
        return f"replace({column}, '{order}', 'order-' || n)"

    def in_json(column: str) -> str:
        return f"{renamed(f'{column}::text')}::jsonb"

    tables = {
        "run": (
            f"id = '{run_id}'",
            {"id": _own("id"), "key": renamed("key"), "title": renamed("title")},
        ),
        "step": (
            of_run,
            {
                **place,
                "id": _own("id"),
                "title": renamed("title"),
                "intent": "md5(intent || n)",
                "args": in_json("args"),
                "requested_args": in_json("requested_args"),
            },
        ),
        "attempt": (f"step_id IN (SELECT id FROM approvals_step WHERE {of_run})", place),
        "decision": (of_run, place),
        "searchterm": (
            of_run,
            {**place, "text": f"regexp_replace({renamed('text')}, '_\\d+$', '_' || n)"},
        ),
    }
    for table, (condition, overrides) in tables.items():
        columns = dict(rig.sql(COLUMNS, f"approvals_{table}"))
        older = f" - {PERIOD} * n / {spread_over}"
        values = [
            overrides.get(name, f'"{name}"{older if kind.startswith("timestamp") else ""}')
            for name, kind in columns.items()
        ]
        names = ", ".join(f'"{name}"' for name in columns)
        rig.sql(
            # Checking each foreign key would take longer than the copying.
            "SET session_replication_role = replica; SET gin_pending_list_limit = '256MB';"
            f"INSERT INTO approvals_{table} ({names}) SELECT {', '.join(values)} "
            f"FROM approvals_{table}, generate_series({numbers.start}, {numbers.stop - 1}) AS n "
            f"WHERE {condition}"
        )
