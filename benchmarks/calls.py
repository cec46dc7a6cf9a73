"""A plain HTTP client, which takes as little as it can of the processor time being measured."""

import json
import socket
import statistics
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

CLIENTS = 8
MAX_IDLE_SECONDS = 60  # The servers close a connection soon after.
UNREACHABLE = (OSError, HTTPException)


class Refused(Exception):
    def __init__(self, status: int, body: bytes) -> None:
        super().__init__(f"{status}: {body[:300]!r}")
        self.status = status


class Endpoint:
    """Keeps one connection for each thread."""

    def __init__(self, port: int, timeout: float = 120, /, **headers: str) -> None:
        self.port, self._timeout = port, timeout
        self._headers = {"Content-Type": "application/json", **headers}
        self._local = threading.local()

    def at(self, port: int) -> "Endpoint":
        return Endpoint(port, self._timeout, **self._headers)

    def fetch(self, path: str, body: Any = None) -> bytes:
        if not hasattr(self._local, "connection"):
            self._local.connection = HTTPConnection("127.0.0.1", self.port, self._timeout)
        connection = self._local.connection
        if time.monotonic() > getattr(self._local, "used_at", 0) + MAX_IDLE_SECONDS:
            connection.close()
        self._local.used_at = time.monotonic()
        content = None if body is None else json.dumps(body).encode()
        try:
            connection.request("GET" if body is None else "POST", path, content, self._headers)
            response = connection.getresponse()
            reply: bytes = response.read()
        except UNREACHABLE:
            connection.close()
            raise
        if response.status >= 300:
            raise Refused(response.status, reply)
        return reply

    def call(self, path: str, body: Any = None) -> Any:
        return json.loads(self.fetch(path, body))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def until(condition: Callable[[], object], *, every: float = 0.02, seconds: float = 600) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still waiting after {seconds} s.")
        time.sleep(every)


def answers(endpoint: Endpoint, path: str) -> bool:
    try:
        return bool(endpoint.fetch(path))
    except (*UNREACHABLE, Refused):
        return False


def insist(endpoint: Endpoint, path: str, body: Any = None) -> Any:
    while True:
        try:
            return endpoint.call(path, body)
        except UNREACHABLE:
            pass
        except Refused as refusal:
            if refusal.status not in (429, 503):
                raise
        time.sleep(0.2)


def at_once(call: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    with ThreadPoolExecutor(CLIENTS) as pool:
        return list(pool.map(call, items))


def seconds_of(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def p95(samples: Sequence[float]) -> float:
    return statistics.quantiles(samples, n=20, method="inclusive")[-1]
