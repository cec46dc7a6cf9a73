"""Every HTTP call that the sample agents and people make to Oversight: its public API alone."""

import asyncio
from dataclasses import dataclass
from typing import Any, TypeAlias

import httpx

Reply: TypeAlias = dict[str, Any]

SETTLED = {"succeeded", "partial", "compensated", "failed", "rejected", "expired", "cancelled"}
LONG_POLL_SECONDS = 50
POLL_SECONDS = 0.5


class Refused(Exception):
    def __init__(self, response: httpx.Response) -> None:
        request, self.status = response.request, response.status_code
        super().__init__(f"{request.method} {request.url.path}: {self.status} {response.text}")


def connect(url: str) -> httpx.AsyncClient:
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=8)
    timeout = 2 * LONG_POLL_SECONDS
    return httpx.AsyncClient(base_url=url, timeout=timeout, limits=limits, trust_env=False)


@dataclass(frozen=True)
class Caller:
    """The holder of an agent key or a personal token."""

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
            await asyncio.sleep(POLL_SECONDS)


class Agent(Caller):
    async def run(self, key: str, title: str, **more: Any) -> "Run":
        """Starts the run, or picks it up again. With `steps` it is planned; without, open."""
        run = await self.call("POST", "/runs", {"key": key, "title": title, **more})
        return Run(self, f"/runs/{run['id']}")


@dataclass(frozen=True)
class Run:
    agent: Agent
    path: str

    async def step(self, request: Reply) -> Reply:
        """Asks for a step, and waits until it is settled, however long people take."""
        step = await self.agent.call("POST", f"{self.path}/steps", request)
        while step["status"] not in SETTLED:
            step = await self._next_state(step)
        return step

    async def claim(self, request: Reply, claim_id: str) -> Reply | None:
        """Asks for a step that the agent performs itself. None: it is settled, so do nothing."""
        step = await self.agent.call("POST", f"{self.path}/steps", request)
        while step["status"] not in SETTLED:
            # It is `running` when the agent was stopped between its claim and its report.
            if step["claimable"] or step["status"] == "running":
                try:
                    return await self._on_step(step, "claim", claim_id=claim_id)
                except Refused as refused:
                    if refused.status != 409:
                        raise
            step = await self._next_state(step)
        return None

    async def report(self, step: Reply, claim_id: str, outcome: str, **more: Any) -> None:
        await self._on_step(step, "report", claim_id=claim_id, outcome=outcome, **more)

    async def ask(self, key: str, question: str, options: list[str]) -> str:
        """A person's answer. Empty when they closed the question without one."""
        body = {"key": key, "reason": question, "options": options}
        run = await self.agent.call("POST", f"{self.path}/escalate", body)
        while (asked := next(one for one in run["escalations"] if one["key"] == key))["open"]:
            await asyncio.sleep(POLL_SECONDS)
            run = await self.agent.call("GET", self.path)
        return str(asked["answer"] or "")

    async def wait(self) -> None:
        """Returns once the run has ended or halted."""
        path = f"{self.path}?wait={LONG_POLL_SECONDS}"
        while (await self.agent.call("GET", path))["status"] in ("running", "compensating"):
            pass

    async def finish(self) -> None:
        await self.agent.call("POST", f"{self.path}/finish", {"stop": "done"})

    async def _next_state(self, step: Reply) -> Reply:
        if step["status"] == "unknown" or step["claimable"]:
            await asyncio.sleep(POLL_SECONDS)  # `wait` does not hold the reply for these
        path = f"{self.path}/steps/{step['key']}?wait={LONG_POLL_SECONDS}"
        return await self.agent.call("GET", path)

    async def _on_step(self, step: Reply, verb: str, **body: Any) -> Reply:
        return await self.agent.call("POST", f"{self.path}/steps/{step['key']}/{verb}", body)
