from types import SimpleNamespace

from approvals.engine import waking
from approvals.workers import jobs
from approvals.workers.pool import ThreadWorker


def test_a_worker_only_looks_at_a_run_whatever_function_a_job_names(
    redis_server, settings, tmp_path, monkeypatch
):
    queue, folder, looked_at = waking.queue_at(settings.REDIS_URL), tmp_path / "made", []
    monkeypatch.setattr(jobs, "look_at_run", looked_at.append)
    queue.enqueue("os.mkdir", str(folder), job_id="run_1")
    threads = SimpleNamespace(start=lambda _, job: job())
    ThreadWorker([queue], connection=queue.connection)._take_job(threads)
    assert (looked_at, folder.exists()) == (["run"], False)
