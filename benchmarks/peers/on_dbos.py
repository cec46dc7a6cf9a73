"""DBOS: a durable workflow whose steps are checkpointed, and which waits in `recv` for approval."""

import psycopg
from dbos import DBOS, SetWorkflowID

from benchmarks.peers.door import DATABASE_URL, call_provider, serve

DBOS(config={"name": "benchmark", "system_database_url": DATABASE_URL, "log_level": "ERROR"})
COUNTS = """
    SELECT count(*) FILTER (WHERE status = 'PENDING' AND EXISTS (
               SELECT FROM dbos.operation_outputs AS done
               WHERE done.workflow_uuid = run.workflow_uuid AND function_id = 2)),
           count(*) FILTER (WHERE status = 'SUCCESS')
    FROM dbos.workflow_status AS run
"""


@DBOS.step()
def send(kind: str, order: str) -> str:
    return call_provider(kind, order)


@DBOS.workflow()
def saga(order: str) -> None:
    send("reserve", order)
    send("pack", order)
    if DBOS.recv("decision", timeout_seconds=3600) == "approve":
        send("charge", order)


def start(order: str) -> None:
    with SetWorkflowID(order):
        DBOS.start_workflow(saga, order)


def approve(order: str) -> None:
    DBOS.send(order, "approve", "decision")


if __name__ == "__main__":
    DBOS.launch()
    with psycopg.connect(DATABASE_URL, autocommit=True) as connection:
        serve(start, approve, lambda: connection.execute(COUNTS).fetchall()[0])
