from django.urls import path

from approvals.views import notifications, pauses, shell, sign_in

urlpatterns = [
    path("", shell.home, name="home"),
    path("pulse", shell.pulse, name="pulse"),
    path("sign-in", sign_in.sign_in, name="sign-in"),
    path("sign-out", sign_in.sign_out, name="sign-out"),
    path("notifications", notifications.log, name="notifications"),
    path("notifications/<str:channel>/test", notifications.test, name="channel-test"),
    path("notifications/<str:channel>/resend", notifications.send_again, name="channel-send-again"),
    path(
        "notifications/<str:channel>/resend/<int:delivery_id>",
        notifications.send_again,
        name="delivery-send-again",
    ),
    path("runs/<uuid:run_id>/steps/<str:key>/nudge", notifications.nudge, name="step-nudge"),
    path("pauses", pauses.pauses, name="pauses"),
    path("pauses/<int:pause_id>/lift", pauses.lift, name="pause-lift"),
]
