"""One real Oversight for all of these tests. Each test is an agent of its own."""

import os
import subprocess
import sys
from contextlib import ExitStack
from itertools import count

import pytest
from django.db import connection

from oversight.demo.shop import Shop
from oversight.paths import CHECKOUT
from oversight_client import Oversight
from oversight_client.testing import Reviewer
from tests.client.server import Server
from tests.support.processes import Processes
from tests.support.servers import MIGRATED, ScratchRedis

_numbers = count(1)


@pytest.fixture(scope="session")
def server(django_db_setup, django_db_blocker, postgres_server, scratch_dir):
    """It has its own database and Redis, which other tests' clean-up does not touch."""
    (folder := scratch_dir / "client").mkdir()
    with django_db_blocker.unblock(), connection.cursor() as cursor:
        cursor.execute(f"CREATE DATABASE client_tests TEMPLATE {MIGRATED}")
    with ExitStack() as stack:
        shop, redis = stack.enter_context(Shop()), ScratchRedis(folder)
        stack.enter_context(redis.in_use())
        environment = {
            "DATABASE_URL": postgres_server.url_of("client_tests"),
            "REDIS_URL": redis.url,
            "SHOP_TOKEN": shop.token,
            "SHOP_CALLBACK_SECRET": shop.callback_secret,
        }
        processes = stack.enter_context(Processes(folder, lambda: environment))
        running = Server(shop, processes, environment)
        stack.enter_context(running.http)
        yield running


@pytest.fixture
def agent(server, monkeypatch):
    """A new agent, whose key is in the environment."""
    caller = server.next_agent()
    monkeypatch.setenv("OVERSIGHT_URL", server.web.url)
    monkeypatch.setenv("OVERSIGHT_KEY", caller.key)
    monkeypatch.setenv("OVERSIGHT_REVIEWER_TOKEN", server.operator.key)
    monkeypatch.setenv("OVERSIGHT_REVIEWER_AGENT", caller.name)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("SHOP_URL", server.shop.url)
    monkeypatch.setenv("SHOP_TOKEN", server.shop.token)
    # No framework may send traces anywhere, whatever the developer's shell says.
    for name in [name for name in os.environ if name.startswith(("LANGSMITH_", "LANGCHAIN_"))]:
        monkeypatch.delenv(name)
    return caller


@pytest.fixture
def oversight(agent):
    with Oversight(wait=30) as client:
        yield client


@pytest.fixture
def reviewer(server, agent):
    with Reviewer(server.operator.key, agent=agent.name) as person:
        yield person


@pytest.fixture
def order():
    """An order number that no other test has, so that nothing is held as a duplicate."""
    return f"order-{next(_numbers)}"


@pytest.fixture
def person(server, agent):
    """A reviewer who acts only when the test calls `review()`."""
    return Reviewer(server.operator.key, agent=agent.name)


@pytest.fixture
def spawn(agent):
    """Starts `python ARGUMENTS` as this test's agent."""
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, *map(str, arguments)]
            process = stack.enter_context(subprocess.Popen(command, cwd=CHECKOUT))
            stack.callback(process.kill)
            return process

        yield start
