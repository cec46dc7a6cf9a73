from tests.examples.mocking import apply_example, step
from tests.stripe.actions import NEW


def test_a_real_workers_threads_load_the_library_together_and_charge_once_each(
    live, stripe, monkeypatch
):
    apply_example(live, "stripe", stripe, monkeypatch)
    runs = [live.agent.start(step("charge_card", **NEW | {"reference": name})) for name in "abcd"]
    for run in runs:
        live.approve(run, "it")
    live.start_worker(threads=4)
    for run in runs:
        live.until(run, "it", "succeeded")
    assert (len(stripe.writes), stripe.balance) == (4, 4 * 8400)
