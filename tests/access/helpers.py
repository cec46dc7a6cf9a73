import html
import re
import time

from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.test import Client

from approvals import models
from tests.pages.visitors import Visitor
from tests.support.oversight import PASSWORD


class Stranger(Visitor):
    """A browser that nobody has signed in with yet."""

    def __init__(self, **defaults):
        self.client = Client(**defaults)

    def sign_in(self, name, password=PASSWORD, **more):
        return self.post("/sign-in", username=name, password=password, **more)


def who(visitor):
    user = visitor.client.get("/account").wsgi_request.user
    return user.username if user.is_authenticated else None


def user(name):
    return models.User.objects.get(username=name)


def page_of(name):
    return f"/admin/people/{user(name).id}"


def events(kind):
    return list(models.Event.objects.filter(run=None, kind=kind).order_by("sequence"))


def whole_record():
    return str(list(models.Event.objects.values_list("payload", flat=True)))


def secret_on(seen):
    marked = re.search(r'id="secret">(.*?)</code>', seen.html)[1]
    return html.unescape(re.sub(r"<[^>]*>", "", marked))


def code_for(secret):
    return format_hotp_value(hotp_value(secret, int(time.time()) // 30))


def add_app(visitor):
    """Returns the app's secret and the recovery codes."""
    secret = secret_on(visitor.get("/account/app"))
    shown = visitor.post("/account/app", code=code_for(secret))
    return secret, re.findall(r"<li>(\d{8})</li>", shown.html)
