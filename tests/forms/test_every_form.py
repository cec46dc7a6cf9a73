"""Every form is sent twice, and after a colleague has been first."""

import re
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.db import transaction
from django.urls import resolve

from approvals import models
from approvals.views import urls
from tests.forms.cases import CASES, PROOFS, TAKE_NO_FORM, WORDS, stage
from tests.pages.visitors import Visitor

TEMPLATES = Path(__file__).parents[2] / "templates"
# Deciding carries the step's revision, and the others are proofs of who somebody is.
WITHOUT_SHOWN = r"approvals/(decision|bulk)|steps/edit|sign_in|mfa/|access/(forgotten|link)"


def names_of(patterns):
    for pattern in patterns:
        yield from (
            names_of(pattern.url_patterns) if hasattr(pattern, "url_patterns") else [pattern.name]
        )


def route_of(form):
    return resolve(form.action.partition("?")[0]).url_name


def record():
    return [(one.kind, one.actor, str(one.payload)) for one in models.Event.objects.order_by("id")]


class Sitter(Visitor):
    """Somebody who has the form open, and has filled it in."""

    def __init__(self, name, case, values, words):
        super().__init__(name)
        self.name, self.words, self._values = name, words, {**values, "words": words}
        self.has_typed = WORDS in str(case)
        page = self.get(case.page.format(**values))
        for action, typed in case.through:
            form = page.form("/work/check" if action == "/work/clear" else action)
            form.action = action or form.action  # as a button with `formaction` does
            page = self.send(form, **self._filled(typed))
        button = re.search(r'name="confirmed" value="([^"]*)"', page.html)
        self._values["button"] = button and button[1]
        self.form = page.form(case.action.format(**values))
        self.form.fields |= self._filled(case.typed)
        unknown = {route_of(one) for one in page.forms} - {*CASES, *PROOFS.split()}
        assert not unknown, f"{page.path} has a form that no case sends"

    def _filled(self, typed):
        return {name: text and text.format(**self._values) for name, text in typed.items()}

    def click(self):
        return self.send(self.form)


@contextmanager
def undone(name, failures):
    with transaction.atomic():
        try:
            yield
        except AssertionError as failure:
            failures.append(f"{name}: {failure}")
        transaction.set_rollback(True)


def alerts(seen):
    """What the page says has gone wrong."""
    marks = r'(?:(?:callout \w+|_error)" role="alert"|class="red toned small")>'
    found = re.findall(rf"(?s){marks}(.*?)</(?:div|p)>", seen.html)
    if left_out := re.search(r'(?s)class="[^"]*staying">.*?</section>', seen.html):
        found.append(left_out[0])
    return re.sub(r"<[^>]*>", "", " ".join(found))


def require_calm(seen):
    assert (seen.response.status_code, alerts(seen)) == (200, "")


def send_twice(name, case, values):
    mia = Sitter(case.people[0], case, values, "My own words")
    assert route_of(mia.form) == name
    before, first = record(), mia.click()
    after_one, second = record(), mia.click()
    require_calm(first)
    assert after_one != before or name == "account", "it did nothing"
    assert record() == after_one, "the second click did something"
    require_calm(second)
    secrets = [
        re.findall(r'data-copy="(ov[ap]_\w+|[^"]*token=[^"]*)"', it.html) for it in (first, second)
    ]
    assert secrets[0] == secrets[1]


def send_stale(name, case, values):
    late = Sitter(case.people[0], case, values, "My own words")
    colleague = Sitter(case.people[1], case, values, "I was first")
    colleague.click()
    before, seen = record(), late.click()
    if case.stale == "adds":
        require_calm(seen)
        assert not late.has_typed or late.words in str(record())
        return
    assert record() == before, "it did something"
    if case.stale == "signed out":
        assert seen.path == "/sign-in"
        return
    assert "Error 4" not in seen, "a bare error page"
    said = alerts(seen)
    assert said
    assert case.stale == "own" or colleague.name in said, said
    assert not late.has_typed or late.words in seen, "the words are lost"


@pytest.mark.parametrize("send", [send_twice, send_stale])
def test_every_form(site, shop, send):
    values, failures = stage(site, shop), []
    for name, case in CASES.items():
        with undone(name, failures):
            send(name, case, values)
    assert not failures, "\n".join(failures)


def test_every_route_is_known():
    known = [*CASES, *PROOFS.split(), *TAKE_NO_FORM.split()]
    assert sorted(set(names_of(urls.urlpatterns))) == sorted(known)


def test_every_template_says_what_its_form_showed():
    lacking = {
        str(path.relative_to(TEMPLATES))
        for path in TEMPLATES.rglob("*.html")
        for form in re.findall(r'(?s)<form[^>]*method="post".*?</form>', path.read_text())
        if "{% shown" not in form and "sign-out" not in form
    }
    assert {name for name in lacking if not re.match(WITHOUT_SHOWN, name)} == set()


def test_no_browser_refills_a_form_that_shows_present_values():
    """On Back, it would put the old values under the new version."""
    for path in TEMPLATES.rglob("*.html"):
        for tag, body in re.findall(r"(?s)(<form[^>]*>)(.*?)</form>", path.read_text()):
            assert 'autocomplete="off"' in tag or not re.search(r"{% shown \w+ form", body), path
