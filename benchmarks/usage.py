"""What processes use, from Linux's /proc."""

import os
from contextlib import suppress
from pathlib import Path


def megabytes_of(pid: int) -> float:
    """Resident memory."""
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def peak_megabytes_of(pid: int) -> float:
    """The most resident memory that it has had."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def processor_seconds_of(pid: int) -> float:
    """With its children, the living and the ended."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    seconds = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
    for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
        with suppress(OSError):
            seconds += processor_seconds_of(int(child))
    return seconds


def seconds_without_a_core(pid: int) -> float:
    """How long its living threads were ready to run while every core was busy."""
    threads = Path(f"/proc/{pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[1]) for thread in threads) / 1e9
