"""A provider that costs little and forgets nothing. Its books are the judge.

`POST /KIND` is an effect; with an Idempotency-Key, only the first time. `GET /KIND?ref=` finds one.
A caller may put its name first: `/NAME/KIND`.
"""

import asyncio
import json
import sys
import time
from collections import Counter, defaultdict
from random import Random
from typing import Any
from urllib.parse import parse_qs

import uvicorn

SECONDS_TAKEN = {"slow": 1.0, "hanging": 3600.0}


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
        self.dice = Random(0)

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
        if scope["method"] == "GET":
            return 200, {"data": self.by_ref[parse_qs(scope["query_string"].decode())["ref"][0]]}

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
        return (503, {}) if self._misbehaves() else (200, reply)

    def _commit(self, kind: str, body: dict[str, Any]) -> dict[str, Any]:
        status = "declined" if body.get("decline") else "done"
        record = {**body, "id": f"{kind}_{len(self.books)}", "kind": kind, "status": status}
        record["at"] = time.time()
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
    uvicorn.run(
        Provider(),
        port=int(sys.argv[1]),
        lifespan="off",
        interface="asgi3",
        log_level="error",
        timeout_keep_alive=600,
    )
