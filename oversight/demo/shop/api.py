"""One request's way through faults, idempotency keys and the books."""

import json
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, unquote, urlsplit

from oversight.demo.shop.books import Books
from oversight.demo.shop.faults import Faults, Moment
from oversight.demo.shop.routes import (
    KEYED_ROUTES,
    ROUTES,
    Outcome,
    Rejected,
    Request,
    Response,
    error,
)
from oversight.demo.shop.store import Row, Store


@dataclass
class Logged:
    route: str
    path: str
    query: Row
    body: Row
    key: str | None
    order_id: str | None
    status: int | None = None  # None: not answered yet, or dropped
    replayed: bool = False


class Api:
    def __init__(
        self, store: Store, books: Books, token: str, on_created: Callable[[Row, Outcome], None]
    ) -> None:
        self.token = token
        self.faults = Faults(ROUTES)
        self.log: list[Logged] = []
        self.stopping = threading.Event()
        self._store = store
        self._books = books
        self._on_created = on_created
        self._keys_in_flight: set[str] = set()

    def handle(
        self, method: str, url: str, authorization: str, key: str | None, body: bytes
    ) -> Response | None:
        """None means: drop the connection."""
        try:
            request = _parse(method, url, key, body)
        except Rejected as rejected:
            self.log.append(Logged(f"{method} {url}", url, {}, {}, key, None, 400))
            return rejected.response
        order_id = self._order_of(request)
        entry = Logged(
            request.route, request.path, dict(request.query), request.body, request.key, order_id
        )
        self.log.append(entry)
        response: Response | None
        if authorization != f"Bearer {self.token}":
            response = error(401, "unauthorized", "The bearer token is missing or wrong.")
        elif request.route not in ROUTES:
            response = error(404, "not_found", f"No such route: {method} {request.path}")
        else:
            response = self._with_faults(request, order_id)
        if response:
            entry.status = response.status
            entry.replayed = "Idempotent-Replayed" in response.headers
        return response

    def expire_keys(self) -> None:
        with self._store.lock:
            for row in self._store.rows("keys"):
                self._store.delete("keys", row["key"])

    def _with_faults(self, request: Request, order_id: str | None) -> Response | None:
        bad_reply = self.faults.replies.take(request.route, order_id)
        moment, hold = self.faults.holds.take(request.route, order_id) or (None, None)

        def reach(now: Moment) -> None:
            if hold and now == moment:
                hold.block()

        if delay_s := self.faults.delays.take(request.route, order_id):
            self.stopping.wait(delay_s)
        reach("in_transit")
        if bad_reply and not bad_reply.committed:
            reach("before_commit")
            return bad_reply.response
        if request.route not in KEYED_ROUTES:
            request = replace(request, key=None)
        response = self._answer_for_known_key(request)
        reach("before_commit")
        response = response or self._commit(request, order_id)
        reach("after_commit")
        return bad_reply.response if bad_reply else response

    def _answer_for_known_key(self, request: Request) -> Response | None:
        """A key that is new is marked as in flight instead."""
        if not request.key:
            return None
        with self._store.lock:
            if request.key in self._keys_in_flight:
                return error(409, "key_in_use", "A request with this key is still running.")
            if (first := self._store.get("keys", request.key)) is None:
                self._keys_in_flight.add(request.key)
                return None
        if first["request"] != [request.path, request.body]:
            return error(422, "key_reused", "This key was used for another request.")
        return Response(first["status"], first["body"], {"Idempotent-Replayed": "true"})

    def _commit(self, request: Request, order_id: str | None) -> Response | None:
        outcome = self.faults.outcomes.take(request.route, order_id) or Outcome()
        with self._store.lock:
            self._keys_in_flight.discard(request.key or "")
            if self.stopping.is_set():
                return None
            try:
                response = ROUTES[request.route](self._books, request, outcome)
            except Rejected as rejected:
                return rejected.response
            if request.key:
                first = {"key": request.key, "request": [request.path, request.body]}
                reply = {"status": response.status, "body": response.body}
                self._store.put("keys", request.key, first | reply)
            if response.status == 201:
                self._on_created(response.body, outcome)
            return response

    def _order_of(self, request: Request) -> str | None:
        if request.route == "GET /orders/{id}":
            return request.target
        about = {**request.query, **request.body}
        if record := self._books.get(request.target or str(about.get("charge_id"))):
            about = record
        elif "ref" in request.query and request.route in ROUTES:
            kind = request.path.split("/")[1]
            about = next(iter(self._books.records(kind, ref=request.query["ref"])), about)
        return about.get("order_id")


def _parse(method: str, url: str, key: str | None, body: bytes) -> Request:
    try:
        parts = urlsplit(url)
        payload = json.loads(body) if body else {}
    except ValueError:
        raise Rejected(400, "invalid_request", "The request cannot be read.") from None
    if not isinstance(payload, dict):
        raise Rejected(400, "invalid_request", "The body must be a JSON object.")
    route, target = f"{method} {parts.path}", ""
    segments = parts.path.split("/")
    if route not in ROUTES and len(segments) > 2:
        target, segments[2] = unquote(segments[2]), "{id}"
        route = f"{method} {'/'.join(segments)}"
    query = dict(parse_qsl(parts.query, keep_blank_values=True))
    return Request(route, parts.path, target, query, payload, key.strip('"') if key else None)
