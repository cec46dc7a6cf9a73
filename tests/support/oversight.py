"""Oversight as its callers see it: through the API, with a real shop behind it.

`site` answers in this process, and the test decides when workers look and what time it is.
`live` is a real web server and real RQ workers.
"""

import json
from contextlib import suppress
from datetime import timedelta
from itertools import count
from types import SimpleNamespace
from uuid import UUID

import httpx
import pytest
import time_machine
from django.db import OperationalError
from django.test import Client
from django.utils import timezone
from psycopg.errors import LockNotAvailable

from approvals.catalog.durations import parse_duration
from approvals.models import Run
from approvals.saga.errors import NotFound
from approvals.selectors import catalogs
from approvals.selectors.gate import volume
from approvals.selectors.operations.due import due_runs
from approvals.services.access import accounts
from approvals.services.catalogs import catalog_apply
from approvals.services.runs import callbacks
from approvals.services.work import Look, work_alone, work_together
from approvals.workers.calls import perform
from tests.support.catalogs import shop_catalog
from tests.support.processes import PATIENCE_SECONDS, wait_for

# With no address in it, the same catalog serves many tests and is parsed once.
FROM_ENVIRONMENT = SimpleNamespace(url={"env": "SHOP_URL"}, smtp_port={"env": "SHOP_SMTP_PORT"})
PASSWORD = "correct horse battery"


class Caller:
    """An agent or a person. A reply with another status than `expect` fails the test."""

    def __init__(self, site, name, key):
        self.site, self.name, self.key = site, name, key

    def call(self, method, path, body=None, *, expect=None, **query):
        content = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        path = str(httpx.URL(f"/api/v1{path}").copy_merge_params(query))
        response = self.site.request(method, path, content, {"Authorization": f"Bearer {self.key}"})
        expected = (200, 201) if expect is None else (expect,)
        assert expect == "any" or response.status_code in expected, response.content.decode()
        return response if expect == "any" else response.json()

    def get(self, path, **options):
        return self.call("GET", path, **options)

    def post(self, path, *, expect=None, **body):
        return self.call("POST", path, body, expect=expect)

    def start(self, *steps, **body):
        """A planned run; without steps, an open one."""
        body = {"key": f"run-{next(self.site.numbers)}", "steps": list(steps) or None, **body}
        return RunHandle(self, self.post("/runs", **body)["id"])

    def on(self, run):
        return RunHandle(self, run.id)


class RunHandle:
    def __init__(self, caller, run_id):
        self.caller, self.id, self.path = caller, run_id, f"/runs/{run_id}"

    def read(self, **query):
        return self.caller.get(self.path, **query)

    def step(self, key, **query):
        return self.caller.get(f"{self.path}/steps/{key}", **query)

    @property
    def status(self):
        return self.read()["status"]

    @property
    def steps(self):
        """Each step's status, in order."""
        return {step["key"]: step["status"] for step in self.read()["steps"]}

    @property
    def escalations(self):
        return [(one["kind"], one["step"]) for one in self.read()["escalations"] if one["open"]]

    @property
    def remaining(self):
        return {effect["step"]: effect["reason"] for effect in self.read()["remaining_effects"]}

    def add(self, step, *, expect=None):
        return self.caller.post(f"{self.path}/steps", expect=expect, **step)

    def do(self, verb, step=None, /, **body):
        return self.caller.post(f"{self.path}{f'/steps/{step}' if step else ''}/{verb}", **body)

    def approve(self, key, **body):
        revision = self.step(key)["revision"]
        return self.do("decision", key, **{"decision": "approve", "revision": revision, **body})

    def reject(self, key, note="Not this one.", **body):
        return self.approve(key, decision="reject", note=note, **body)


class Installation:
    def __init__(self, shop):
        self.shop, self.numbers = shop, count(1)
        self.apply()
        self.agent = self.add_agent("shopper", may_declare=True)
        self.operator = self.add_person("olga", "operator")
        self.support = self.add_person("sam", "support")
        self.manager = self.add_person("mia", "manager")

    def apply(self, **changes):
        source = json.dumps(shop_catalog(FROM_ENVIRONMENT, **changes), indent=1) + "\n"
        return catalog_apply(accounts.COMMAND_LINE, source, "catalog.yaml")

    def add_agent(self, name, **limits):
        return Caller(self, name, accounts.agent_add(accounts.COMMAND_LINE, name, **limits))

    def add_person(self, name, *roles, groups=()):
        user = accounts.user_add(
            accounts.COMMAND_LINE,
            name,
            roles=roles,
            groups=groups,
            email=f"{name}@example.com",
            password=PASSWORD,
        )
        return Caller(self, name, accounts.key_issue(accounts.COMMAND_LINE, user))


class Site(Installation):
    def __init__(self, shop, clock):
        self._clock = clock
        super().__init__(shop)

    def request(self, method, path, content, headers):
        return Client().generic(method, path, content or b"", "application/json", headers=headers)

    def work(self):
        """Do all that is due, as a worker would, except that a fault fails the test."""
        callbacks.callbacks_retry_early()
        for _ in range(200):
            if not (due := due_runs(timezone.now(), 1000)):
                return
            for run_id in due:
                self.look(run_id)
        pytest.fail("A run is due again and again.")

    def look(self, run_id):
        self.look_together(run_id)

    def look_together(self, *run_ids):
        """As a worker does: in a convoy, and alone if that leaves a run behind."""
        looks = [Look(UUID(str(run_id))) for run_id in run_ids]
        while looks:
            try:
                outcomes = work_together(looks)
            except OperationalError as error:
                if not isinstance(error.__cause__, LockNotAvailable):
                    raise
                outcomes = {}
            for look in (one for one in looks if one.run_id not in outcomes):
                with suppress(NotFound):  # Another thread is changing it.
                    outcomes[look.run_id] = work_alone(look)
            calls = filter(None, outcomes.values())
            looks = [Look(one.run.id, done=(one.work, perform(one))) for one in calls]

    def skip(self, duration):
        """Move the clock, with no worker looking."""
        self._clock.shift(parse_duration(duration) if isinstance(duration, str) else duration)

    def wait(self, duration):
        """Let time pass, with workers doing what falls due on the way."""
        until = timezone.now() + parse_duration(duration)
        while True:
            self.work()
            due_at = Run.objects.order_by("due_at").values_list("due_at", flat=True).first()
            if timezone.now() >= until:
                return
            self.skip(max(min(due_at or until, until) - timezone.now(), timedelta(0)))

    def approve(self, run, *keys):
        """Approve each step as its turn comes, and let the workers work."""
        for key in keys:
            self.work()
            self.operator.on(run).approve(key)
        self.work()


class Live(Installation):
    def __init__(self, shop, processes):
        super().__init__(shop)
        self.processes, self.web = processes, None
        self.http = httpx.Client(timeout=PATIENCE_SECONDS + 5, trust_env=False)

    def start_web(self):
        self.web = self.processes.web(port=self.web.port if self.web else 0)
        return self.web

    def start_worker(self, **options):
        return self.processes.worker(env={"OVERSIGHT_BASE_URL": self.web.url}, **options)

    def request(self, method, path, content, headers):
        headers = {**headers, "Content-Type": "application/json"}
        return self.http.request(method, self.web.url + path, content=content, headers=headers)

    def approve(self, run, *keys):
        for key in keys:
            self.until(run, key, "needs_approval")
            self.operator.on(run).approve(key)

    def until(self, run, key, status):
        wait_for(lambda: run.steps.get(key) == status, lambda: f"{key} to be {status}: {run.steps}")


@pytest.fixture(autouse=True)
def _forget_earlier_databases():
    for cached in (
        catalogs.catalog_at,
        catalogs.declared,
        catalogs.identities_at,
        volume.busiest_hour,
    ):
        cached.cache_clear()


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now(), tick=True) as traveller:
        yield traveller


@pytest.fixture
def site(db, shop, clock):
    return Site(shop, clock)


@pytest.fixture
def committing_site(transactional_db, shop, clock):
    """The same, for tests with threads: its transactions really commit."""
    return Site(shop, clock)


@pytest.fixture
def live(shop, processes):
    """Its web server runs. Workers are the test's to start."""
    installation = Live(shop, processes)
    installation.start_web()
    with installation.http:
        yield installation
