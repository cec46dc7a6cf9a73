from django.urls import path

from approvals.views import pauses, shell, sign_in

urlpatterns = [
    path("", shell.home, name="home"),
    path("pulse", shell.pulse, name="pulse"),
    path("sign-in", sign_in.sign_in, name="sign-in"),
    path("sign-out", sign_in.sign_out, name="sign-out"),
    path("pauses", pauses.pauses, name="pauses"),
    path("pauses/<int:pause_id>/lift", pauses.lift, name="pause-lift"),
]
