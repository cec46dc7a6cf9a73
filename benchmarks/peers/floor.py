"""The least that could be called durable: raw psycopg, a commit before and after each call."""

from typing import Any

from psycopg_pool import ConnectionPool

from benchmarks.peers.door import DATABASE_URL, call_provider, serve

COUNTS = """
    SELECT count(*) FILTER (WHERE kind = 'pack') - count(*) FILTER (WHERE kind = 'charge'),
           count(*) FILTER (WHERE kind = 'charge')
    FROM steps WHERE receipt IS NOT NULL
"""


def main() -> None:
    pool = ConnectionPool(DATABASE_URL, max_size=20, kwargs={"autocommit": True}, open=True)

    def execute(statement: Any, *values: str) -> Any:
        with pool.connection() as connection:
            cursor = connection.execute(statement, values or None)
            return cursor.fetchone() if cursor.description else None

    def send(order: str, *kinds: str) -> None:
        for kind in kinds:
            execute("INSERT INTO steps VALUES (%s, %s)", order, kind)
            receipt = call_provider(kind, order)
            execute(
                "UPDATE steps SET receipt = %s WHERE (run, kind) = (%s, %s)", receipt, order, kind
            )

    execute("CREATE TABLE steps (run text, kind text, receipt text, PRIMARY KEY (run, kind))")
    serve(
        lambda order: send(order, "reserve", "pack"),
        lambda order: send(order, "charge"),
        lambda: execute(COUNTS),
    )


if __name__ == "__main__":
    main()
