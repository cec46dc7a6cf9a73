import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from approvals.saga.errors import TooMany
from approvals.saga.intake import submitting
from approvals.services.access.throttle import request_admit
from approvals.services.runs import allowances
from tests.support.catalogs import charge, refund


@pytest.fixture
def minute(clock):
    """A minute has just begun, so no test straddles two."""
    clock.shift(60 - time.time() % 60)


def admitted(requests):
    count = 0
    for _ in range(requests):
        try:
            request_admit("key")
            count += 1
        except TooMany:
            pass
    return count


def test_a_key_that_floods_is_refused_without_a_query_until_the_next_minute(
    site, minute, settings, django_assert_num_queries
):
    settings.MAX_REQUESTS_PER_MINUTE = 3
    run = site.agent.start(charge(), key="one")
    assert run.status == run.status == "running"
    with django_assert_num_queries(0):
        refused = site.agent.get(run.path, expect="any")
    assert (refused.status_code, refused.json()["code"]) == (429, "too_many_requests")
    assert site.manager.on(run).status == "running"
    site.skip(f"{refused['Retry-After']}s")
    assert site.agent.start(charge(), key="one").id == run.id


def test_requests_at_once_share_one_allowance_that_redis_forgets(redis_server, minute, settings):
    settings.MAX_REQUESTS_PER_MINUTE = 10_005
    with ThreadPoolExecutor() as threads:
        assert sum(threads.map(admitted, [4000] * 3)) == 10_005
    with redis_server.client() as client:
        assert [client.ttl(name) > 0 for name in client.scan_iter()] == [True]


def test_a_thousand_requests_a_second_pass_by_default(redis_server, minute):
    admitted(1)
    with redis_server.client() as client:
        client.set(*client.scan_iter(), 59_000)
    assert admitted(1000) == 1000


def test_without_redis_nobody_is_refused(own_redis, settings):
    settings.MAX_REQUESTS_PER_MINUTE = 3
    own_redis.stop()
    assert admitted(10) == 10


def test_an_agent_with_a_full_queue_gets_replays_and_nothing_new(site, settings):
    settings.MAX_PENDING_APPROVALS = 2
    agent = site.add_agent("eager")
    planned, open_run = agent.start(refund("1"), key="one"), agent.start()
    open_run.add(refund("2"))
    refused = agent.post("/runs", key="three", steps=[refund("3")], expect="any")
    assert (refused.status_code, refused["Retry-After"]) == (429, "30")
    assert open_run.add(charge(), expect=429)["code"] == "too_many_pending_approvals"
    assert open_run.steps == {"refund": "needs_approval"}

    agent.post("/runs", key="one", steps=[refund("1")], expect=200)
    open_run.add(refund("2"), expect=200)
    site.agent.start(refund("4"))
    site.operator.on(planned).approve("refund")
    agent.post("/runs", key="three", steps=[refund("3")], expect=201)


def test_a_run_that_is_too_long_or_too_large_still_replays(site, monkeypatch):
    monkeypatch.setattr(submitting, "MAX_STEPS", 2)
    monkeypatch.setattr(allowances, "MAX_RUN_CHARACTERS", 30_000)
    run, large = site.agent.start(), refund("1", note="x" * 20_000)
    run.add(large)
    assert run.add(charge(note="x" * 20_000), expect=409)["code"] == "run_too_large"
    run.add(charge())
    assert run.add(refund("2", key="third"), expect=409)["code"] == "too_many_steps"
    run.add(large, expect=200)
