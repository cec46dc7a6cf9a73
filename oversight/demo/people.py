"""The sample people's calls to the HTTP API. The Python client is for agents only."""

import asyncio
from dataclasses import dataclass
from typing import Any, TypeAlias

import httpx

Reply: TypeAlias = dict[str, Any]

TIMEOUT_SECONDS = 100
RETRY_SECONDS = 0.5


class Refused(Exception):
    def __init__(self, response: httpx.Response) -> None:
        request, status = response.request, response.status_code
        super().__init__(f"{request.method} {request.url.path}: {status} {response.text}")


def connect(url: str) -> httpx.AsyncClient:
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=8)
    return httpx.AsyncClient(base_url=url, timeout=TIMEOUT_SECONDS, limits=limits, trust_env=False)


@dataclass(frozen=True)
class Person:
    """Holds a personal token, and acts on a step or a run as they last saw it."""

    http: httpx.AsyncClient
    secret: str

    async def call(self, method: str, path: str, body: Reply | None = None) -> Reply:
        """Tries until Oversight answers, which is safe because every call replays."""
        headers = {"Authorization": f"Bearer {self.secret}"}
        while True:
            try:
                response = await self.http.request(
                    method, f"/api/v1{path}", json=body, headers=headers
                )
            except httpx.TransportError:
                pass
            else:
                if response.is_success:
                    return dict(response.json())
                if response.status_code != 503:
                    raise Refused(response)
            await asyncio.sleep(RETRY_SECONDS)

    async def approve(self, step: Reply, note: str = "") -> Reply:
        return await self._decide(step, "approve", note)

    async def reject(self, step: Reply, note: str) -> Reply:
        return await self._decide(step, "reject", note)

    async def edit(self, step: Reply, note: str, **changes: Any) -> Reply:
        args = step["args"] | changes
        return await self.on_step(step, "edit", args=args, revision=step["revision"], note=note)

    async def on_step(self, step: Reply, verb: str, **body: Any) -> Reply:
        return await self.call("POST", f"/runs/{step['run_id']}/steps/{step['key']}/{verb}", body)

    async def on_run(self, run: Reply, verb: str, **body: Any) -> Reply:
        return await self.call("POST", f"/runs/{run['id']}/{verb}", body)

    async def _decide(self, step: Reply, decision: str, note: str) -> Reply:
        body = {"decision": decision, "revision": step["revision"], "note": note}
        return await self.on_step(step, "decision", **body)
