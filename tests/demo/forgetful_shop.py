"""Settings under which the shop forgets idempotency keys, so that a resend charges again."""

from oversight.demo.shop.api import Api
from oversight.settings import *  # noqa: F403

Api._answer_for_known_key = lambda api, request: None
