"""What `observe=True` adds to a call, while the server answers, hangs or is down."""

import asyncio
import logging
import socket
import statistics
import time
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from pydantic import BaseModel

from benchmarks.calls import free_port
from benchmarks.rig import Rig, Servers
from benchmarks.systems import Oversight as Installation
from oversight_client import Oversight

CALLS = 500
PAUSE_SECONDS = 0.01  # So that reports are sent while calls are timed.


class Line(BaseModel):
    item: str
    price: Decimal


def refund(order_id: str, amount: int, note: str) -> None: ...


async def refund_async(order_id: str, amount: int, note: str) -> None: ...


def order(order_id: str, lines: list[Line]) -> None: ...


LINES = [Line(item=f"item-{number}", price=Decimal("12.50")) for number in range(10)]
CASES: dict[str, tuple[Callable[..., Any], tuple[Any, ...]]] = {
    "three plain arguments": (refund, (8400, "The parcel was lost.")),
    "the same, async": (refund_async, (8400, "The parcel was lost.")),
    "ten models": (order, (LINES,)),
}


def measure(servers: Servers) -> None:
    logging.getLogger("oversight_client").setLevel(logging.ERROR)
    with Rig(servers) as rig, socket.create_server(("127.0.0.1", 0)) as silent:
        ports = {"answers": Installation(rig).port, "hangs": silent.getsockname()[1]}
        key = rig.command("agent", "add", "observed", "--may-declare")
        for state, port in {**ports, "is down": free_port()}.items():
            for name, (function, rest) in CASES.items():
                with Oversight(f"http://127.0.0.1:{port}", key, observe=True) as client:
                    gated = client.gate(identity=["order_id"])(function)
                    added = asyncio.run(_added_milliseconds(function, gated, rest))
                cuts = statistics.quantiles(added, n=100)
                print(
                    f"server {state:8} {name:22} mean {statistics.mean(added):.3f} ms, "
                    f"p50 {cuts[49]:.3f}, p99 {cuts[98]:.3f}"
                )
        (stored,) = rig.sql("SELECT count(*) FROM approvals_observation")[0]
        print(f"{stored} of the {CALLS * len(CASES)} calls that it could hear of were stored")


async def _added_milliseconds(
    plain: Callable[..., Any], gated: Callable[..., Any], rest: tuple[Any, ...]
) -> list[float]:
    async def seconds(function: Callable[..., Any], number: int) -> float:
        started = time.perf_counter()
        if pending := function(f"order-{number}", *rest):
            await pending
        return time.perf_counter() - started

    added = []
    for number in range(CALLS):
        added.append((await seconds(gated, number) - await seconds(plain, number)) * 1000)
        await asyncio.sleep(PAUSE_SECONDS)
    return added
