"""A provider that costs little and forgets nothing. Its books are the judge.

`POST /KIND` is an effect; with an Idempotency-Key, only the first time. `GET /KIND?ref=` finds one.
A caller may put its name first: `/NAME/KIND`. `/_open` adds a port, which `/_cut_off` closes.
`GET /_listing` has the records of a period, a page at a time.
"""

import asyncio
import json
import sys
import time
from collections import Counter, defaultdict
from datetime import datetime
from random import Random
from typing import Any
from urllib.parse import parse_qsl

import uvicorn

SECONDS_TAKEN = {"slow": 1.0, "hanging": 3600.0}
PAGE_SIZE = 100


class Provider:
    def __init__(self) -> None:
        self.books: list[dict[str, Any]] = []
        self.replies: dict[str, dict[str, Any]] = {}
        self.by_ref: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
        self.counts: Counter[str] = Counter()
        self.in_flight = self.most_in_flight = 0
        self.flaky = 0.0  # the share of requests that are slow, that fail early, and that fail late
        self.has_keys = True
        self.withheld = ""  # the kind of effect whose replies never come
        self.trapped = ""  # the caller whose replies never come
        self.caught: dict[str, tuple[str, float]] = {}  # by caller: the latest one's ref and time
        self.keys: list[str] = []  # if there are any, callers need one
        self.dice = Random(0)
        self._door: tuple[uvicorn.Server, asyncio.Task[None]] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        body = b""
        message: Any = {"more_body": True}
        while message.get("more_body"):
            message = await receive()
            if "body" not in message:
                return  # The sender died halfway through its request.
            body += message["body"]
        caller, _, kind = scope["path"][1:].rpartition("/")
        status, reply = await self._answer(scope, caller, kind, json.loads(body or b"{}"))
        encoded = json.dumps(reply).encode()
        headers = [
            (b"content-type", b"application/json"),
            (b"content-length", b"%d" % len(encoded)),
        ]
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": encoded})

    async def _answer(
        self, scope: Any, caller: str, kind: str, body: dict[str, Any]
    ) -> tuple[int, Any]:
        if kind == "_books":
            return 200, self.books
        if kind == "_caught":
            return 200, self.caught
        if kind == "_counts":
            return 200, {**self.counts, "most_in_flight": self.most_in_flight}
        if kind == "_behave":
            vars(self).update(body)
            return 200, {}
        if kind in ("_open", "_cut_off"):
            await (self._open(body["port"]) if kind == "_open" else self._cut_off())
            return 200, {}
        bearer = dict(scope["headers"]).get(b"authorization", b"").decode().removeprefix("Bearer ")
        if self.keys and bearer not in self.keys:
            self.counts["unauthorized"] += 1
            return 401, {}
        if scope["method"] == "GET":
            query = dict(parse_qsl(scope["query_string"].decode()))
            is_listing = kind == "_listing"
            return 200, self._page(query) if is_listing else {"data": self.by_ref[query["ref"]]}

        if self._misbehaves():
            return 503, {}
        key = dict(scope["headers"]).get(b"idempotency-key", b"").decode()
        reply = self.replies.get(key) or self._commit(kind, body)
        if key and self.has_keys:
            self.replies[key] = reply
        pace = "hanging" if kind == self.withheld or self._misbehaves(0.2) else kind
        if caller and caller == self.trapped:
            pace, self.caught[caller] = "hanging", (body["ref"], time.time())
        await self._take_time(SECONDS_TAKEN.get(pace, 0.5 * self._misbehaves()))
        if body.get("pending"):
            reply = reply | {"status": "pending"}  # Its books say more.
        return (503, {}) if self._misbehaves() else (200, reply)

    async def _open(self, port: int) -> None:
        server = self.server_at(port)
        self._door = server, asyncio.create_task(server.serve())
        while not server.started:
            await asyncio.sleep(0.01)

    async def _cut_off(self) -> None:
        """New connections are refused, and open ones are reset."""
        assert self._door
        server, serving = self._door
        for listener in server.servers:
            listener.close()
        for connection in list(server.server_state.connections):
            connection.transport.abort()
        server.should_exit = server.force_exit = True
        await serving

    def server_at(self, port: int) -> uvicorn.Server:
        options: Any = {"lifespan": "off", "interface": "asgi3", "log_level": "error"}
        return uvicorn.Server(uvicorn.Config(self, port=port, timeout_keep_alive=600, **options))

    def _page(self, query: dict[str, str]) -> dict[str, Any]:
        since, until = (
            datetime.fromisoformat(query[end]).timestamp() for end in ("since", "until")
        )
        start = int(query.get("cursor", 0))
        end = start + PAGE_SIZE
        records = [record for record in self.books[start:end] if since <= record["at"] < until]
        return {"data": records, "next": end if end < len(self.books) else None}

    def _commit(self, kind: str, body: dict[str, Any]) -> dict[str, Any]:
        status = "declined" if body.get("decline") else "done"
        record = {**body, "id": f"{kind}_{len(self.books)}", "kind": kind, "status": status}
        record |= {"at": time.time(), "amount": 8400, "currency": "USD"}
        self.books.append(record)
        self.by_ref[body.get("ref", "")].append(record)
        self.counts[kind] += 1
        return record

    async def _take_time(self, seconds: float) -> None:
        if seconds:
            self.in_flight += 1
            self.most_in_flight = max(self.most_in_flight, self.in_flight)
            await asyncio.sleep(seconds)
            self.in_flight -= 1

    def _misbehaves(self, weight: float = 1) -> bool:
        return self.dice.random() < weight * self.flaky


if __name__ == "__main__":
    Provider().server_at(int(sys.argv[1])).run()
