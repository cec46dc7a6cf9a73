"""A real worker goes on sending, each step once, whatever is wrong with Redis."""

import os
import signal
from contextlib import contextmanager
from uuid import uuid4

from rq import Worker

from approvals.workers import jobs
from approvals.workers.bulkhead import Bulkhead
from approvals.workers.threads import Threads
from tests.support.catalogs import ALLOW_ALL, charge
from tests.support.processes import wait_for


@contextmanager
def hanging(server):
    os.kill(pid := server.pid(), signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


def test_steps_are_sent_once_while_redis_is_down_or_hangs(own_redis, live, shop):
    orders = []

    def send(count):
        new = [str(len(orders) + number) for number in range(count)]
        orders.extend(new)
        runs = [live.agent.start(charge(order)) for order in new]
        wait_for(lambda: all(run.status == "completed" for run in runs), "the runs to complete")

    live.apply(rules=[ALLOW_ALL])
    own_redis.stop()
    workers = [live.start_worker(threads=1), live.start_worker(threads=2)]
    send(8)

    own_redis.start()
    wait_for(lambda: Worker.count(own_redis.client()) == 2, "the workers to listen")
    with hanging(own_redis):
        send(2)
        for worker in workers:
            worker.send_signal(signal.SIGTERM)
        assert [worker.wait() for worker in workers] == [0, 0]

    assert [len(shop.effects("charges", order_id=order)) for order in orders] == [1] * 10
    assert len(shop.requests("POST /charges")) == 10
    assert "Traceback" not in "".join(worker.log for worker in workers)


def test_a_run_in_line_for_a_busy_connection_gets_its_turn(settings, tmp_path, monkeypatch):
    settings.REDIS_URL = f"unix://{tmp_path}/none"
    bulkhead, run_id, looked_at = Bulkhead(), uuid4(), []
    monkeypatch.setattr(jobs, "look_at_run", looked_at.append)
    bulkhead.wake = Threads(1).wake
    with bulkhead.calling("shop"), bulkhead.offering(run_id) as capacity:
        capacity.wanted.add("shop")
    bulkhead.pass_on("shop")
    assert wait_for(lambda: looked_at) == [str(run_id)]
