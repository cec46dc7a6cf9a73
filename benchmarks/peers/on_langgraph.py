"""LangGraph with its PostgreSQL checkpointer. It has no queue: the request does the work."""

from collections import Counter
from typing import Any, TypedDict

from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt
from psycopg.rows import dict_row
from psycopg_pool import ConnectionPool

from benchmarks.peers.door import DATABASE_URL, call_provider, serve


class Order(TypedDict, total=False):
    order: str
    receipt: str


def reserve(state: Order) -> Order:
    return {"receipt": call_provider("reserve", state["order"])}


def pack(state: Order) -> Order:
    return {"receipt": call_provider("pack", state["order"])}


def charge(state: Order) -> Order:
    approved = interrupt("Charge?") == "approve"
    return {"receipt": call_provider("charge", state["order"])} if approved else {}


def main() -> None:
    options = {"autocommit": True, "row_factory": dict_row}
    pool: Any = ConnectionPool(DATABASE_URL, max_size=20, kwargs=options, open=True)
    saver = PostgresSaver(pool)
    saver.setup()
    builder = StateGraph(Order).add_sequence([reserve, pack, charge]).add_edge(START, "reserve")
    graph: Any = builder.compile(checkpointer=saver)
    stages: dict[str, str] = {}

    def invoke(order: str, given: Any) -> None:
        state = graph.invoke(given, {"configurable": {"thread_id": order}})
        stages[order] = "waiting" if "__interrupt__" in state else "ended"

    def counts() -> tuple[int, int]:
        counted = Counter(list(stages.values()))
        return counted["waiting"], counted["ended"]

    serve(
        lambda order: invoke(order, {"order": order}),
        lambda order: invoke(order, Command(resume="approve")),
        counts,
    )


if __name__ == "__main__":
    main()
