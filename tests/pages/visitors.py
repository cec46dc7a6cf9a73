"""A person at the console, without JavaScript."""

import html
import re

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from approvals import models

POLL = {"HX-Request": "true", "HX-Trigger": "poller"}


class Seen:
    """A page. `in` looks at its words, and `html` is its markup."""

    def __init__(self, response):
        self.response, self.html = response, response.content.decode()
        self.path = response.request["PATH_INFO"]
        inline = re.sub(r"</?(bdi|strong|code|time)\b[^>]*>", "", self.html)
        self.text = " ".join(html.unescape(re.sub(r"<[^>]*>", " ", inline)).split())

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return self.text

    def value(self, name):
        return html.unescape(re.search(rf'name="{name}" value="([^"]*)"', self.html)[1])

    def links_to(self, path):
        return f'href="{path}"' in self.html


class Visitor:
    def __init__(self, name):
        self.client = Client()
        self.client.force_login(models.User.objects.get(username=name))

    def get(self, path, *, expect=200, headers=None, **query):
        return self._seen(self.client.get(path, query or None, True, headers=headers), expect)

    def post(self, path, *, expect=200, **data):
        return self._seen(self.client.post(path, data, follow=True), expect)

    def queries(self, path):
        self.get(path)  # Catalogs are parsed once.
        with CaptureQueriesContext(connection) as captured:
            self.get(path)
        return len(captured)

    def _seen(self, response, expect):
        seen = Seen(response)
        assert response.status_code == expect, seen
        return seen
