"""Whether a step costs more in a long run than in a short one."""

from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any

from benchmarks.calls import seconds_of, until
from benchmarks.rig import Rig, Servers
from benchmarks.sagas import ROUNDS
from benchmarks.systems import Oversight

SHORT, LONG = 100, 1000


def _step(run: str, number: int) -> dict[str, Any]:
    return {"key": f"s{number}", "action": "reserve", "args": {"order": f"{run}-{number}"}}


def planned(system: Oversight, key: str, length: int) -> None:
    before, steps = system.rig.count("reserve"), [_step(key, number) for number in range(length)]
    run = system.agent.call("/api/v1/runs", {"key": key, "task": "long", "steps": steps})
    until(lambda: system.rig.count("reserve") >= before + length)
    system.agent.fetch(f"/api/v1/runs/{run['id']}/steps/s{length - 1}?wait=60")


def step_by_step(system: Oversight, key: str, length: int) -> None:
    run = system.agent.call("/api/v1/runs", {"key": key, "task": "long"})
    for number in range(length):
        system.agent.fetch(f"/api/v1/runs/{run['id']}/steps", _step(key, number))
        system.agent.fetch(f"/api/v1/runs/{run['id']}/steps/s{number}?wait=60")


def measure(servers: Servers) -> None:
    kinds: dict[str, Callable[[Oversight, str, int], None]] = {
        "planned": planned,
        "open": step_by_step,
    }
    with Rig(servers) as rig:
        system = Oversight(rig)
        for name, play in kinds.items():
            play(system, f"{name}-warm-up", 30)
            times: dict[int, list[float]] = {SHORT: [], LONG: []}
            for round_number in range(ROUNDS):
                for length, taken in times.items():
                    key = f"{name}-{length}-{round_number}"
                    taken.append(1000 * seconds_of(partial(play, system, key, length)) / length)
            short, long = median(times[SHORT]), median(times[LONG])
            print(
                f"{name.capitalize()} run: {short:.1f} ms a step among {SHORT}, "
                f"{long:.1f} ms among {LONG} ({long / short:.2f} x)"
            )
