from datetime import UTC, datetime

import pytest
from django.template import Context, Template
from django.test import Client

from approvals import models
from approvals.saga.vocabulary import EscalationKind, RunStatus, StepStatus
from approvals.services.operations.heartbeats import heartbeat_leave
from approvals.templatetags import statuses
from tests.pages.visitors import POLL, Seen
from tests.support.catalogs import ship
from tests.support.oversight import PASSWORD


def rendered(source, **context):
    return Template(source).render(Context(context))


def test_signing_in_leads_back_to_the_page_that_was_asked_for(site):
    client = Client()
    assert client.get("/pauses")["Location"] == "/sign-in?next=%2Fpauses"
    wrong = client.post("/sign-in", {"username": "olga", "password": "no"})
    assert "do not match" in Seen(wrong)
    right = {"username": "Olga", "password": PASSWORD, "next": "/pauses"}
    assert client.post("/sign-in", right)["Location"] == "/pauses"
    client.post("/sign-out")
    assert client.get("/pulse", headers=POLL).status_code == 401


def test_pages_allow_no_inline_script_or_style(operator):
    policy = operator.get("/pauses").response["Content-Security-Policy"]
    assert "script-src 'self';" in policy
    assert "unsafe" not in policy


def test_a_banner_says_when_no_worker_is_alive(site, operator):
    assert "No worker is running" in operator.get("/pauses")
    heartbeat_leave("here", 4)
    assert "No worker is running" not in operator.get("/pauses")
    site.skip("1m")
    assert "No worker is running" in operator.get("/pulse")


def test_support_pauses_and_only_a_manager_lifts(site, shop, support, manager, viewer):
    viewer.post("/pauses", subject="everything", expect=403)
    support.post("/pauses", subject="action:nothing", expect=422)
    support.post("/pauses", subject="action:ship", note="Carrier is <down>")
    run = site.agent.start(ship())
    site.work()
    assert "sam paused the action ship. Carrier is <down>" in viewer.get("/pulse")
    assert "1 step held back" in viewer.get("/pauses")

    lift = f"/pauses/{models.Pause.objects.get().id}/lift"
    assert "needs the role manager" in support.post(lift, expect=403)
    assert "Lifted by mia" in manager.post(lift)
    site.wait("20s")
    assert run.status == "completed"


def test_a_connection_held_after_a_401_is_shown(site, shop, operator):
    shop.faults.answer("POST /shipments", 401)
    site.agent.start(ship())
    site.work()
    assert "The connection shop Credentials refused" in operator.get("/pauses")


def test_error_pages_explain_themselves_signed_in_or_not(site, operator):
    assert "There is nothing here" in operator.get("/nowhere", expect=404)
    assert "There is nothing here" in Seen(Client().get("/nowhere"))
    stale = Client(enforce_csrf_checks=True).post("/pauses", {"note": "my words"})
    assert stale.status_code == 403
    assert "Nothing was saved" in Seen(stale)
    assert "my words" in Seen(stale)
    assert "Something went wrong" in rendered('{% include "500.html" %}')


@pytest.mark.parametrize(("zone", "shown"), [("Asia/Tokyo", "21:00:00 JST"), ("No/Where", "UTC")])
def test_times_are_in_the_persons_zone(support, zone, shown):
    models.User.objects.update(time_zone=zone)
    support.post("/pauses", subject="everything")
    models.Pause.objects.update(created_at=datetime(2020, 1, 1, 12, tzinfo=UTC))
    assert f'{shown}" data-relative' in support.get("/pauses").html


@pytest.mark.parametrize("hidden", "\u200b\u202e\u2066\x1b\r\u00ad\u3164\U000e0041\ufe0f")
def test_a_hidden_character_is_replaced_by_a_mark(hidden):
    shown = rendered("{{ text|marked }} {{ text|plain }}", text=f"<b>a{hidden}b")
    assert hidden not in shown
    assert shown.count(f"U+{ord(hidden):04X}") == 2
    assert "<b>" not in shown


def test_ordinary_text_in_any_script_gets_no_mark():
    text = "Grüße\r\n\tשלמה 你好 ❤️"
    assert rendered("{{ text|marked }}", text=text) == f"<bdi>{text}</bdi>"


def test_every_status_has_a_look_and_no_two_endings_share_one():
    assert set(statuses.STEPS) == set(StepStatus)
    assert set(statuses.RUNS) == set(RunStatus)
    assert set(statuses.ESCALATIONS) == set(EscalationKind)
    for look in (*statuses.STEPS.values(), *statuses.RUNS.values(), *statuses.ESCALATIONS.values()):
        assert "<svg" in statuses.badge(look)
    endings = ("completed", "stopped_on_budget", "escalated", "marked_done")
    for aspect in zip(*(statuses.RUNS[ending] for ending in endings), strict=True):
        assert len(set(aspect)) == 4
