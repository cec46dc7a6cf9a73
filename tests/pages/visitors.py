"""A person at the console, without JavaScript."""

import html
import re
from html.parser import HTMLParser
from types import SimpleNamespace

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from approvals import models

POLL = {"HX-Request": "true", "HX-Trigger": "poller"}


class _FormReader(HTMLParser):
    def __init__(self, address):
        super().__init__()
        self.address, self.forms, self._fields, self._open = address, [], {}, None

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        name, kind = has.get("name"), has.get("type")
        if tag == "form":
            self._fields = {}
            if has.get("method") == "post":
                action = has.get("action") or self.address
                self.forms.append(SimpleNamespace(action=action, fields=self._fields))
        elif tag in ("textarea", "select"):
            self._open = (tag, name)
            self._fields[name] = [""]
        elif tag == "option" and "selected" in has:
            self._fields[self._open[1]] = [has["value"]]
        elif tag == "input" and name and (kind not in ("checkbox", "radio") or "checked" in has):
            self._fields.setdefault(name, []).append(has.get("value", "on" * (kind == "checkbox")))

    def handle_data(self, text):
        if self._open and self._open[0] == "textarea":
            self._fields[self._open[1]] = [text.removeprefix("\n")]

    def handle_endtag(self, tag):
        if tag in ("textarea", "select"):
            self._open = None
        elif tag == "form":
            self._fields = {}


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

    @property
    def forms(self):
        """Those that post, filled in as a browser would send them."""
        query = self.response.request.get("QUERY_STRING")
        reader = _FormReader(self.path + (f"?{query}" if query else ""))
        reader.feed(self.html)
        return reader.forms

    def form(self, ending=""):
        """The first that posts to an address with this ending, or else to the page's own."""
        found = [
            it for it in self.forms if it.action.partition("?")[0].endswith(ending or self.path)
        ]
        assert found, f"No form for {ending or self.path}: {self}"
        return found[0]

    def links_to(self, path):
        return f'href="{path}"' in self.html


class Visitor:
    def __init__(self, name):
        self.client = Client()
        self.client.force_login(models.User.objects.get(username=name))

    def get(self, path, *, expect=200, headers=None, **query):
        return self._seen(self.client.get(path, query or None, True, headers=headers), expect)

    def post(self, path, *, expect=200, **data):
        """As from a form that was opened just now, unless `data` says what was shown."""
        if not any(name.startswith("shown") for name in data):
            data |= self._version_of(path, data)
        return self._seen(self.client.post(path, data, follow=True), expect)

    def send(self, form, **typed):
        """A form of a page that was opened earlier. Any status will do."""
        return Seen(self.client.post(form.action, form.fields | typed, follow=True))

    def _version_of(self, path, data):
        if re.search(r"^/sign-|^/account/(app|pass|codes)|/(decide|notes)$", path):
            return {}
        if "confirmed" in data and path.startswith("/work/"):
            opened = self.client.post(path, {"items": data["items"]}, follow=True)
        else:
            opened = self.client.get(path, follow=True)
        forms = [one for one in Seen(opened).forms if one.action == path]
        fields = forms[0].fields if forms else {}
        return {name: fields[name] for name in fields if re.fullmatch(r"shown[-\da-f]*", name)}

    def queries(self, path):
        self.get(path)  # Catalogs are parsed once.
        with CaptureQueriesContext(connection) as captured:
            self.get(path)
        return len(captured)

    def _seen(self, response, expect):
        seen = Seen(response)
        assert response.status_code == expect, seen
        return seen
