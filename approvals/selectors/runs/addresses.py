"""Where people find a run or a step. Agents and notifications pass these on, so they never move."""

from urllib.parse import quote
from uuid import UUID

from django.conf import settings


def run_url(run_id: UUID | str) -> str:
    return f"{settings.BASE_URL}/runs/{run_id}"


def step_url(run_id: UUID | str, key: str) -> str:
    return f"{run_url(run_id)}/steps/{quote(key, safe=':')}"
