from typing import Any

from django.contrib.auth.backends import ModelBackend

from approvals.selectors.access.people import passwords_are_on


class Backend(ModelBackend):
    """Switching passwords off also ends the sessions that began with one."""

    def user_can_authenticate(self, user: Any) -> bool:
        return bool(user.is_active and (user.sso_identity or passwords_are_on()))
