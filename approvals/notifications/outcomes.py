"""How one try at a delivery ended."""

from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum


class Result(StrEnum):
    SENT = "sent"
    TRY_AGAIN = "try_again"
    REFUSED = "refused"  # another try would fare no better
    NEEDLESS = "needless"  # it is no longer wanted
    GONE = "gone"  # the same holds for everything else on this channel


@dataclass(frozen=True)
class Outcome:
    result: Result
    error: str = ""
    retry_after: timedelta | None = None
