from approvals.engine import waking
from approvals.workers import jobs
from approvals.workers.pool import ThreadWorker


def test_a_worker_only_looks_at_a_run_whatever_function_a_job_names(
    redis_server, settings, tmp_path, monkeypatch
):
    queue, folder, looked_at = waking.queue_at(settings.REDIS_URL), tmp_path / "made", []
    monkeypatch.setattr(jobs, "look_at_run", looked_at.append)
    job = queue.create_job("os.mkdir", args=[str(folder)])
    ThreadWorker([queue], connection=queue.connection).execute_job(job, queue)
    assert (looked_at, folder.exists()) == ([str(folder)], False)
