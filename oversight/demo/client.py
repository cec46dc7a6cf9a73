"""The Python client, for the sample agents, whether or not it is installed.

The server cannot require an unpublished distribution by name. Its wheel carries a copy in a folder
of its own instead, so that it shares no file with an installed client.
"""

import sys
from importlib.util import find_spec
from pathlib import Path

from oversight.paths import CHECKOUT

if find_spec("oversight_client") is None:
    sys.path.append(str(CHECKOUT / "client" if CHECKOUT else Path(__file__).with_name("_bundled")))

from oversight_client import (
    AsyncOversight,
    Conflict,
    OversightError,
    Rejected,
    StepRequest,
    current_step,
)

__all__ = [
    "AsyncOversight",
    "Conflict",
    "OversightError",
    "Rejected",
    "StepRequest",
    "current_step",
]
