import argparse
import os
import platform
import sys
from collections.abc import Callable

from benchmarks import (
    batches,
    books,
    chaos,
    features,
    history,
    long_runs,
    observing,
    pages,
    pgbouncer,
    processes,
    providers_pace,
    repeats,
    rewind,
    sagas,
    soak,
    sql,
)
from benchmarks.rig import Servers, servers
from benchmarks.verdict import MAX_RECOVERY_ALLOWED_SECONDS, MAX_STANDSTILL_ALLOWED_SECONDS


def _chaos(running: Servers) -> None:
    if pgbouncer.PROGRAM is None:
        print(f"Left out: the pooler. {pgbouncer.NOT_INSTALLED}")
    verdict = chaos.play(running, 10_000)
    for name, value in vars(verdict).items():
        print(f"{name.replace('_', ' ')}: {round(value, 1) if isinstance(value, float) else value}")
    if verdict.broken_promises:
        sys.exit("A promise was broken.")
    if verdict.longest_standstill_seconds > MAX_STANDSTILL_ALLOWED_SECONDS:
        sys.exit("A run stood still for longer than a lease and five seconds.")
    if verdict.longest_recovery_seconds > MAX_RECOVERY_ALLOWED_SECONDS:
        sys.exit(f"Work took more than {MAX_RECOVERY_ALLOWED_SECONDS} s to go on again.")


SPEED: dict[str, Callable[[Servers], None]] = {
    "sagas": sagas.measure,
    "slow": providers_pace.measure_slow,
    "hanging": providers_pace.measure_hanging,
    "long-runs": long_runs.measure,
    "much-data": pages.measure_with_much_data,
    "waiters": pages.measure_with_waiters,
}
ALL = {
    **SPEED,
    "history": history.measure,
    "features": features.measure,
    "processes": processes.measure,
    "teams": pages.measure_with_teams,
    "soak": soak.measure,
    "repeats": repeats.measure,
    "observing": observing.measure,
    "books": books.measure,
    "rewind": rewind.measure,
    "batches": batches.measure,
    "sql": sql.measure,
    "chaos": _chaos,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        "bin/benchmark", description="By default: those of speed, which are the first six."
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(ALL))
    names = parser.parse_args().names or list(SPEED)
    if unknown := set(names) - set(ALL):
        parser.error(f"there is no benchmark {', '.join(sorted(unknown))}")
    print(
        f"{os.cpu_count()} cores, Python {platform.python_version()}, load {os.getloadavg()[0]:.1f}"
    )
    with servers() as running:
        for name in names:
            print(f"\n{name}", flush=True)
            ALL[name](running)
            sys.stdout.flush()


if __name__ == "__main__":
    main()
