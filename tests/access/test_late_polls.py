"""A poll that left with a lapsed session may be answered after the browser has got a new one."""

from django.contrib.sessions.models import Session

from approvals.models import User


def test_it_leaves_the_session_cookie_alone(site, client, settings):
    client.force_login(User.objects.get(username="olga"))
    Session.objects.all().delete()
    reply = client.get("/approvals", headers={"HX-Request": "true", "HX-Trigger": "poller"})
    assert reply.status_code == 401
    assert settings.SESSION_COOKIE_NAME not in reply.cookies
