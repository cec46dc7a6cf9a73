"""One line for each attempt. What was sent and said stays out: it may be personal or secret."""

import logging

from approvals.saga.calls.work import Send
from approvals.saga.readings import Reading
from approvals.saga.state import Run
from approvals.selectors.operations.metrics import PROVIDER_ERRORS

logger = logging.getLogger(__name__)


def log_attempt(run: Run, work: Send, reading: Reading, seconds: float) -> None:
    step = run.steps[work.step]
    facts = {
        "run": str(run.id),
        "step": step.key,
        "action": step.action,
        "connection": step.connection,
        "agent": step.agent_id,
        "attempt": work.number,
        "verdict": str(reading.verdict),
        "status_code": reading.status_code,
        "duration_ms": round(seconds * 1000),
    }
    level = logging.WARNING if reading.verdict in PROVIDER_ERRORS else logging.INFO
    logger.log(level, "Attempt ended", extra=facts)
