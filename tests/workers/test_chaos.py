"""A short chaos run. `bin/benchmark chaos` is the long one."""

from benchmarks import chaos, rig


def test_no_promise_is_broken_while_everything_is_killed_frozen_and_restarted(data_dir):
    servers = rig.Servers(data_dir)
    with servers.postgres.in_use(), servers.redis.in_use():
        verdict = chaos.play(servers, 400, calm_seconds=0.7)
    assert (len(verdict.faults), verdict.broken_promises) == (7, 0), verdict
    assert verdict.sagas >= 400  # More trickle in for as long as a fault needs them.
    assert verdict.endings["completed"] > 200
    assert verdict.lapsed_leases > 0
