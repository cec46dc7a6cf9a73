"""The calls that a transition can hand to a worker."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TypeAlias

from approvals.saga.readings import Finding, Reading
from approvals.saga.vocabulary import ProbeKind


@dataclass(frozen=True)
class Send:
    step: str
    number: int
    lease_until: datetime


@dataclass(frozen=True)
class Probe:
    step: str
    kind: ProbeKind
    revision: int
    started_at: datetime
    lease_until: datetime


@dataclass(frozen=True)
class Checks:
    names: tuple[str, ...]
    started_at: datetime


Work: TypeAlias = Send | Probe | Checks
Result: TypeAlias = Reading | Sequence[Finding]
