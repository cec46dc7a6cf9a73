from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class ApprovalsConfig(AppConfig):
    name = "approvals"

    def ready(self) -> None:
        from approvals.views.frame.sessions import note_sign_in

        user_logged_in.connect(note_sign_in)
