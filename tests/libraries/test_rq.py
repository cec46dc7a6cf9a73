"""RQ and django-rq: a job's way to a thread, and nothing else in Redis being believed."""

import json
import os
from uuid import uuid4

import pytest
from django.core.management import CommandError, call_command
from rq import Callback, Queue
from rq.job import JobStatus
from rq.registry import StartedJobRegistry

from approvals.engine import waking
from oversight import cli
from tests.support.commands import oversight
from tests.support.processes import wait_for


class Hostile:
    def __init__(self, folder):
        self.folder = str(folder)

    def __reduce__(self):
        return os.makedirs, (self.folder, 0o700, True)


def on_failure(job, *_):
    os.makedirs(job.args[0])  # noqa: PTH103


@pytest.fixture
def trap(redis_server, tmp_path):
    """A folder that appears if anything in Redis is unpickled or called."""
    folder, client = tmp_path / "made", redis_server.client()
    hostile, as_json = Hostile(folder), waking.queue_at(redis_server.url)
    pickled = Queue(waking.QUEUE, connection=client)
    pickled.enqueue("builtins.print", hostile, meta={"it": hostile})
    for job in (
        pickled.create_job("builtins.print", meta={"it": hostile}),
        as_json.create_job("builtins.print", [str(folder)], on_failure=Callback(on_failure)),
    ):
        job.save()
        job.set_status(JobStatus.STARTED)
        client.zadd(StartedJobRegistry(queue=pickled).key, {f"{job.id}:abandoned": 1})
    return folder


def stats():
    queue, swept = json.loads(oversight("rqstats", "--json").output)["queues"]
    assert (queue["name"], swept["name"]) == (waking.QUEUE, waking.SWEPT_QUEUE)
    return queue["jobs"], queue["workers"]


def test_the_trap_springs_under_django_rqs_own_statistics(trap):
    """When this fails, our `rqstats` may no longer be needed."""
    from django_rq.utils import get_statistics

    get_statistics()
    assert trap.exists()


def test_a_worker_gets_past_hostile_jobs_is_counted_and_leaves_nothing_behind(
    processes, trap, redis_server
):
    assert stats() == (1, 0)
    worker = processes.worker()
    wait_for(lambda: stats() == (0, 1), "the worker to listen")
    client = redis_server.client()
    planted = set(client.keys("rq:job:*"))
    waking.announce(due=[uuid4()])  # No sweep would find this one.
    wait_for(lambda: set(client.keys("rq:job:*")) <= planted, "the job to be done and deleted")
    assert not client.keys("oversight:queued:*")
    assert (worker.stop(), stats(), trap.exists()) == (0, (0, 0), False)


@pytest.mark.parametrize("name", ["rqworker", "rqworker-pool", "rqenqueue", "rqcron"])
def test_django_rqs_own_commands_are_refused(trap, name):
    with pytest.raises(CommandError, match="Use `oversight worker`"):
        cli._run(name, [waking.QUEUE])
    assert not trap.exists()


def test_rqworker_is_refused_under_django_admin_too(transactional_db, trap):
    with pytest.raises(CommandError, match="Use `oversight worker`"):
        call_command("rqworker", waking.QUEUE, "--burst", verbosity=0)
    assert not trap.exists()


def test_rqstats_names_the_cause_without_redis(settings, tmp_path):
    settings.REDIS_URL = f"unix://{tmp_path}/none"
    assert oversight("rqstats").output.startswith("Cannot use Redis. Check REDIS_URL.")
