"""A provider goes away, refuses its key or asks for rest, and the catalog changes meanwhile."""

import socket

import pytest

from approvals import models
from approvals.catalog import CatalogConnection
from approvals.connectors import KINDS
from approvals.services.pauses import pauses_lift_forgotten
from tests.support.catalogs import ALLOW_ALL, BLIND, charge, email, ship

CHARGES, PROBE = "POST /charges", "GET /payouts"
IS_OPEN = {"precondition": {"path": "/payouts", "expect": "true"}}
ALERT = {"event": "guard.connection_held", "channel": "mail", "to": {"role": "manager"}}


def configure(site, shop=None, mail=None, **changes):
    connections = {"shop": shop or {}, "mail": mail or {}}
    site.apply(**{"rules": [ALLOW_ALL], "connections": connections, "notify": [ALERT]} | changes)


def pauses(site):
    return [(one["kind"], one["connection"]) for one in site.support.get("/pauses")["items"]]


@pytest.fixture
def cut_off(monkeypatch):
    """Points a variable at a port of our own that refuses connections. Returns the way back."""
    with socket.socket() as closed, pytest.MonkeyPatch.context() as patch:
        closed.bind(("127.0.0.1", 0))

        def cut(name="SHOP_URL", form="http://127.0.0.1:{}"):
            patch.setenv(name, form.format(closed.getsockname()[1]))
            return patch.undo

        yield cut


@pytest.mark.parametrize("action", [{}, IS_OPEN], ids=["plain", "with a precondition"])
def test_steps_outlast_an_outage_and_one_alert_goes_out(site, shop, cut_off, action):
    configure(site, {"outage": "10m"}, charge_card=action)
    mend = cut_off()
    runs = [site.agent.start(charge(str(order)), budget={"time": "20s"}) for order in range(8)]
    site.wait("40s")
    assert pauses(site) == [("unreachable", "shop")]
    assert "refused" in models.Pause.objects.get().note
    assert {run.steps["charge"] for run in runs} == {"ready"}

    mend()
    site.wait("10s")
    assert ({run.status for run in runs}, len(shop.effects("charges"))) == ({"completed"}, 8)
    assert (pauses(site), models.Delivery.objects.count()) == ([], 1)


def test_tries_that_sent_nothing_leave_the_rate_limit_alone(site, shop, cut_off):
    configure(site, {"outage": "10m"}, charge_card={"rate_limit": {"count": 2, "per": "1h"}})
    mend = cut_off()
    for order in "123":
        site.agent.start(charge(order))
    site.wait("20s")
    mend()
    site.wait("10s")
    assert len(shop.effects("charges")) == 2


def test_a_mail_server_is_waited_for_too(site, shop, cut_off):
    configure(site, mail={"outage": "10m"})
    mend = cut_off("SHOP_SMTP_PORT", "{}")
    run = site.agent.start(email())
    site.wait("40s")
    mend()
    site.wait("10s")
    assert (run.status, len(shop.mailbox)) == ("completed", 1)


@pytest.mark.parametrize("outage", [None, "20s"])
def test_without_an_outage_or_beyond_it_steps_fail(site, cut_off, outage):
    configure(site, {"outage": outage})
    cut_off()
    run = site.agent.start(charge())
    site.wait("1m")
    assert (run.steps, run.step("charge")["attempts"]) == ({"charge": "failed"}, 5)
    assert len(pauses(site)) == bool(outage)


def test_a_later_outage_is_waited_for_though_no_step_saw_the_last_one_end(site, shop, cut_off):
    configure(site, {"outage": "1m"})
    mend = cut_off()
    site.agent.start(charge("1"))
    site.wait("20m")
    pauses_lift_forgotten()
    assert pauses(site) == []
    run = site.agent.start(charge("2"))
    site.wait("40s")
    mend()
    site.wait("10s")
    assert (run.status, models.Delivery.objects.count()) == ("completed", 2)


@pytest.mark.parametrize("action", [{}, IS_OPEN], ids=["plain", "with a precondition"])
def test_an_outage_that_steps_keep_meeting_is_one_outage(site, cut_off, action):
    configure(site, {"outage": "1m"}, charge_card=action)
    cut_off()
    for order in "123":
        site.agent.start(charge(order))
        site.work()
        site.skip("10m")
        pauses_lift_forgotten()
    assert (pauses(site), models.Delivery.objects.count()) == ([("unreachable", "shop")], 1)


def test_an_unset_secret_pauses_like_a_wrong_one(site, shop, monkeypatch):
    configure(site)
    with monkeypatch.context() as patch:
        patch.delenv("SHOP_TOKEN")
        run = site.agent.start(charge())
        site.wait("2m")
    assert "SHOP_TOKEN" in site.support.get("/pauses")["items"][0]["note"]
    site.wait("5m")
    assert (run.status, pauses(site), len(shop.requests(CHARGES))) == ("completed", [], 1)


def test_waiting_steps_use_a_rotated_key(site, shop):
    revoked = {"auth": {"bearer": "a key that is revoked"}}
    configure(site, revoked, rules=[], charge_card=IS_OPEN)
    runs = [
        site.agent.start(charge(order), ship(order), task="fulfil_order", input={"order_id": order})
        for order in "12345"
    ]
    configure(site)
    for run in runs:
        site.approve(run, "charge")
    assert ({run.status for run in runs}, pauses(site)) == ({"completed"}, [])


def test_a_new_catalog_has_a_paused_connection_tried_at_once(site):
    configure(site, {"auth": {"bearer": "a wrong key"}})
    run = site.agent.start(charge())
    site.wait("1h")
    configure(site)
    site.look(run.id)
    assert (run.status, pauses(site)) == ("completed", [])


@pytest.mark.parametrize(
    "moved", [{"base_url": "http://127.0.0.1:1"}, {"headers": {"X-Tenant": "b"}}]
)
def test_a_key_for_another_place_never_goes_to_the_pinned_one(site, shop, moved):
    configure(site, {"auth": {"bearer": "a key that is revoked"}}, rules=[])
    run = site.agent.start(charge())
    configure(site, moved)
    site.approve(run, "charge")
    site.wait("1m")
    assert (run.steps, shop.effects("charges"), pauses(site)) == ({"charge": "failed"}, [], [])
    assert "has moved this connection" in run.step("charge")["detail"]


def test_an_address_that_is_spelt_otherwise_is_the_same_place(site, shop):
    configure(site, {"auth": {"bearer": "a key that is revoked"}}, rules=[])
    run = site.agent.start(charge())
    configure(site, {"base_url": f"{shop.url}/"})
    site.approve(run, "charge")
    assert run.status == "completed"


STRIPE, MAIL = ({"type": "stripe"}, "api_key"), ({"type": "smtp", "host": "mx"}, "password")


@pytest.mark.parametrize(
    ("connection", "change", "has_moved"),
    [
        (STRIPE, {"base_url": "https://api.stripe.com", "account": None}, False),
        (STRIPE, {"account": "acct_1"}, True),
        (MAIL, {"port": 587}, False),
        (MAIL, {"port": 25}, True),
        (MAIL, {"tls": "implicit"}, True),
    ],
)
def test_a_default_that_is_written_out_is_no_move(connection, change, has_moved):
    written, secret = connection
    kind = next(one for one in KINDS if one.name == written["type"])
    pinned = CatalogConnection("it", kind, written | {secret: "old"})
    used = pinned.under(CatalogConnection("it", kind, written | change | {secret: "new"}))
    assert (used.is_outdated, used.written[secret]) == (has_moved, "old" if has_moved else "new")


def test_a_connection_that_the_catalog_has_dropped_is_not_paused(site, shop):
    old = {"type": "http", "base_url": shop.url, "auth": {"bearer": "a key that is revoked"}}
    site.apply(connections={"old": old}, charge_card={"connection": "old", "callback": None})
    run = site.agent.start(charge())
    site.apply()
    site.approve(run, "charge")
    site.wait("1m")
    assert (run.steps, pauses(site)) == ({"charge": "failed"}, [])


def test_a_step_in_doubt_is_resent_under_its_key_once_a_pause_is_lifted(site, shop):
    configure(site, charge_card=BLIND)
    shop.faults.drop(CHARGES, committed=True, times=2)
    lifted, outlasted = site.agent.start(charge("1")), site.agent.start(charge("2"))
    site.look(lifted.id)
    pause = site.support.post("/pauses")
    site.wait("1h")
    site.manager.call("DELETE", f"/pauses/{pause['id']}", expect="any")
    site.look(outlasted.id)  # First, so that its reply is the one lost, and only once.
    site.look(lifted.id)
    site.support.post("/pauses")
    assert (lifted.status, len(shop.effects("charges"))) == ("completed", 2)

    site.skip("1s")
    site.work()
    site.skip("22h")
    site.work()
    assert outlasted.steps == {"charge": "unknown"}
    assert "may have forgotten its key" in outlasted.step("charge")["detail"]


def test_the_cap_on_attempts_does_not_count_breadth(site, shop):
    configure(site)
    for order in range(30):
        shop.faults.answer(CHARGES, 429, order_id=str(order))
    run = site.agent.start(*(charge(str(n), key=f"c{n}", after=[]) for n in range(30)))
    site.wait("1m")
    assert (run.status, len(shop.effects("charges"))) == ("completed", 30)


def test_a_precondition_that_gets_a_401_pauses_the_connection(site, shop):
    configure(site, charge_card=IS_OPEN)
    shop.faults.answer(PROBE, 401, times=None)
    run = site.agent.start(charge())
    site.wait("1m")
    assert (pauses(site), models.Delivery.objects.count()) == ([("unauthorized", "shop")], 1)
    assert len(shop.requests(PROBE)) <= 5
    shop.faults.clear()
    site.wait("2m")
    assert (run.status, pauses(site)) == ("completed", [])


def test_an_undo_whose_precondition_never_answers_is_escalated_and_then_goes_on(site, shop):
    configure(site, refund_card=IS_OPEN)
    shop.faults.decline("POST /shipments")
    shop.faults.drop(PROBE, times=None)
    run = site.agent.start(charge(), ship())
    site.work()
    site.skip("5m")
    site.work()
    assert run.escalations == [("blocked", "undo:charge")]
    shop.faults.clear()
    site.wait("10s")
    assert (run.status, len(shop.effects("refunds"))) == ("compensated", 1)


def test_a_retry_that_cannot_look_for_the_earlier_request_is_escalated(site, shop):
    configure(site, charge_card={"idempotency": None})
    shop.faults.drop(CHARGES)
    shop.faults.answer("GET /charges", 503, times=None)
    run = site.agent.start(charge())
    site.wait("2m")
    site.support.on(run).do("resolve", "charge", outcome="failed", note="Not there.", retry=True)
    site.wait("6m")
    assert run.escalations == [("blocked", "charge")]
    shop.faults.clear()
    site.wait("10m")
    assert (run.status, len(shop.effects("charges"))) == ("completed", 1)


def test_probes_honour_retry_after_for_the_whole_connection(site, shop):
    configure(site, ship=IS_OPEN)
    shop.faults.pending(CHARGES, times=2)
    shop.faults.answer("GET /charges/{id}", 429, retry_after=3600)
    runs = [site.agent.start(step) for step in (charge("1"), charge("2"))]
    site.work()
    runs.append(site.agent.start(ship()))
    site.wait("59m")
    assert (len(shop.requests("GET /charges/{id}")), shop.requests(PROBE)) == (1, [])
    for number in (1, 2):
        shop.settle(f"ch_{number}")
    site.wait("2m")
    assert {run.status for run in runs} == {"completed"}


def test_one_retry_after_is_waited_out_before_a_precondition_is_escalated(site, shop):
    configure(site, charge_card=IS_OPEN)
    shop.faults.answer(PROBE, 429, retry_after=600, times=None)
    runs = [site.agent.start(charge(order)) for order in "123"]
    site.wait("14m")
    assert [run.escalations for run in runs] == [[]] * 3
    site.wait("2m")
    assert [run.escalations for run in runs] == [[("blocked", "charge")]] * 3
    shop.faults.clear()
    site.wait("10m")
    assert ({run.status for run in runs}, len(shop.effects("charges"))) == ({"completed"}, 3)


@pytest.mark.parametrize("passing", ["wait", "skip"], ids=["with workers", "with none"])
def test_a_step_that_its_budget_holds_back_is_not_also_blocked(site, shop, passing):
    configure(site, charge_card=IS_OPEN)
    shop.faults.answer(PROBE, 429, retry_after=3600)
    run = site.agent.start(charge(), budget={"time": "10m"})
    site.work()
    getattr(site, passing)("2h")
    site.work()
    assert (run.status, run.escalations) == ("stopped_on_budget", [("budget", None)])
    site.manager.on(run).do("resume", budget={"time": "9h"})
    site.work()
    assert (run.status, len(run.read()["escalations"])) == ("completed", 1)


@pytest.mark.parametrize("asks", ["precondition", "lookup"])
def test_a_resumed_step_that_still_gets_no_answer_is_blocked(site, shop, asks):
    is_retry = asks == "lookup"
    configure(site, charge_card={"idempotency": None} if is_retry else IS_OPEN)
    shop.faults.drop(CHARGES)
    shop.faults.answer("GET /charges" if is_retry else PROBE, 503, times=None)
    run = site.agent.start(charge(), budget={"time": "1m"})
    site.work()
    if is_retry:
        site.skip("2m")
        site.support.on(run).do("resolve", "charge", outcome="failed", note="Gone.", retry=True)
    site.wait("10m")
    assert run.escalations == [("budget", None)]
    site.manager.on(run).do("resume", budget={"time": "9h"})
    site.work()
    site.skip("5m")
    site.work()
    assert run.escalations == [("blocked", "charge")]


def test_waiting_for_a_lock_does_not_put_off_a_preconditions_deadline(site, shop):
    configure(site, charge_card={**IS_OPEN, "lock": "till"}, ship={"lock": "till"})
    shop.faults.drop(PROBE, times=None)
    shop.faults.pending("POST /shipments")
    run = site.agent.start(charge())
    site.work()
    site.agent.start(ship())
    for duration in ("1s", "4m", "1m"):
        site.skip(duration)
        site.work()
    assert run.escalations == [("blocked", "charge")]


@pytest.mark.parametrize("is_lost", [False, True], ids=["accepted", "in doubt"])
def test_steps_that_never_get_a_turn_to_ask_become_unknown(site, shop, is_lost):
    configure(site, charge_card={"idempotency": None})
    if is_lost:
        shop.faults.drop(CHARGES, committed=True, times=None)
    else:
        shop.faults.pending(CHARGES, times=None)
    for route in ("GET /charges", "GET /charges/{id}"):
        shop.faults.answer(route, 429, retry_after=3600, times=None)
    runs = [site.agent.start(charge(order)) for order in "1234"]
    site.wait("2h1m")
    assert [run.escalations for run in runs] == [[("unknown_outcome", "charge")]] * 4
    shop.faults.clear()
    for number in () if is_lost else (1, 2, 3, 4):
        shop.settle(f"ch_{number}")
    site.wait("3h")
    assert ({run.status for run in runs}, len(shop.effects("charges"))) == ({"completed"}, 4)


@pytest.mark.parametrize(("times", "status"), [(1, "completed"), (None, "escalated")])
def test_a_done_check_waits_out_one_retry_after(site, shop, times, status):
    configure(site)
    shop.faults.answer("GET /orders/{id}", 429, retry_after=3600, times=times)
    runs = [
        site.agent.start(charge(order), ship(order), task="fulfil_order", input={"order_id": order})
        for order in "1234"
    ]
    site.wait("59m")
    assert {run.status for run in runs} == {"running"}
    site.wait("62m")
    assert {run.status for run in runs} == {status}


@pytest.mark.parametrize("undo_by", ["identifiers.charge_id", "result.id"])
@pytest.mark.parametrize("tenant", ["acme", "acme-europe-holdings"])
def test_masking_never_alters_what_an_undo_is_made_from(site, shop, monkeypatch, tenant, undo_by):
    monkeypatch.setenv("TENANT", tenant)
    undo = {"undo": {"args": {"charge_id": f"${{{undo_by}}}"}}}
    configure(site, {"headers": {"X-Tenant": {"env": "TENANT"}}}, charge_card=undo)
    echo = {"id": f"{tenant}-res_1", "status": "settled", "seen": f"Bearer {shop.token}"}
    shop.faults.answer(CHARGES, 201, body=echo)
    run = site.agent.start(charge())
    site.work()
    site.support.on(run).do("compensate")
    site.work()
    assert run.step("undo:charge")["args"] == {"charge_id": f"{tenant}-res_1"}
    assert shop.token not in str(run.read())


def test_no_request_is_made_from_a_value_that_held_a_credential(site, shop):
    configure(site)
    shop.faults.answer(CHARGES, 201, body={"id": f"ch_{shop.token}", "status": "settled"})
    run = site.agent.start(charge())
    site.work()
    site.support.on(run).do("compensate")
    site.work()
    assert "masked as a secret" in run.step("undo:charge")["detail"]
    assert (shop.requests("POST /refunds"), shop.token in str(run.read())) == ([], False)
