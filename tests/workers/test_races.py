"""Each race is run twice: with its lock, and without, to show that the lock is what wins it."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from uuid import UUID

import pytest
from django.db import connection, transaction
from django.utils import timezone

from approvals import models
from approvals.engine import changes, nudges
from approvals.services.work import Look, work_alone
from tests.support.catalogs import ALLOW_ALL, charge, label, refund, ship
from tests.support.races import both_ways, looks, race


@pytest.fixture
def site(committing_site):
    return committing_site


@both_ways
def test_approvals_that_race_a_rejection_make_one_decision(site, shop, locked):
    run = site.agent.start(refund())
    people = [site.add_person(f"op{number}", "operator") for number in range(20 if locked else 4)]

    def vote(number):
        decision = {"decision": "reject" if number % 4 == 3 else "approve", "note": "Mine."}
        return people[number].on(run).do("decision", "refund", **decision, revision=1, expect="any")

    replies = race([lambda n=n: vote(n) for n in range(len(people))], locked=locked)
    statuses = sorted(reply.status_code for reply in replies)
    if not locked:
        # The second line of defence, the chain's unique index, refuses the others.
        assert 409 not in statuses
        return
    site.work()
    (decision,) = run.step("refund")["decisions"]
    assert statuses == [200] + [409] * 19
    assert all(decision["by"] in one.json()["detail"] for one in replies if one.status_code == 409)
    assert len(shop.effects("refunds")) == (decision["decision"] == "approve")


@both_ways
def test_eight_runs_of_two_agents_make_one_effect_and_seven_holds(site, shop, locked):
    site.apply(rules=[ALLOW_ALL])
    runs = [agent.start(refund()) for agent in [site.agent, site.add_agent("other")] * 4]
    race(looks(site, runs), locked=locked)
    held = models.Step.objects.filter(status="needs_approval").count()
    assert (len(shop.effects("refunds")), held) == ((1, 7) if locked else (8, 0))


@both_ways
def test_requests_under_different_identities_make_one_effect(site, shop, locked):
    runs = []
    for identity in (["order_id", "currency"], ["order_id"], ["amount", "order_id"]):
        site.apply(rules=[ALLOW_ALL], refund_order={"identity": identity})
        runs.append(site.agent.start(refund()))
    race(looks(site, runs), locked=locked)
    assert len(shop.effects("refunds")) == (1 if locked else 3)


@both_ways
def test_one_update_of_a_thing_is_claimed_at_a_time(site, locked):
    site.apply(rules=[ALLOW_ALL], print_label={"repeat": "update"})
    runs = [site.agent.start(label()) for _ in range(3)]
    claims = [partial(run.do, "claim", "label", claim_id="1", expect="any") for run in runs]
    granted = [reply for reply in race(claims, locked=locked) if reply.status_code == 200]
    assert len(granted) == (1 if locked else 3)


@both_ways
def test_a_rate_limit_holds_across_workers(site, shop, locked):
    site.apply(ship={"rate_limit": {"count": 2, "per": "1h"}})
    race(looks(site, [site.agent.start(ship(str(order))) for order in range(6)]), locked=locked)
    assert len(shop.effects("shipments")) == (2 if locked else 6)


@both_ways
def test_the_volume_guard_holds_across_workers(site, shop, locked):
    site.apply(rules=[ALLOW_ALL], guards={"unusual_volume": {"factor": 2, "at_least": 4}})
    site.skip(f"{61 - timezone.now().minute}m")  # So that the usual refunds share one hour.
    site.look_together(*(site.agent.start(refund(f"usual {n}", 100)).id for n in range(4)))
    site.skip("1d")
    burst = [site.agent.start(refund(f"burst {n}", 500)) for n in range(3)]
    race(looks(site, burst), locked=locked)
    assert len(shop.effects("refunds")) == 4 + (1 if locked else 3)


@both_ways
def test_a_resource_lock_has_one_holder(site, shop, locked):
    site.apply(rules=[ALLOW_ALL], charge_card={"lock": "ledger"})
    shop.faults.pending("POST /charges", times=None)
    runs = [site.agent.start(charge(str(order))) for order in range(4)]
    errors = [error for error in race(looks(site, runs), locked=locked) if error]
    # Without the advisory lock, it is the unique index that turns the others away.
    assert (len(shop.effects("charges")), len(errors)) == (1, 0 if locked else 3)


@both_ways
def test_duplicate_jobs_send_once(site, shop, locked):
    site.apply(rules=[ALLOW_ALL])
    errors = race(looks(site, [site.agent.start(ship())] * 4), locked=locked)
    assert (len(shop.requests("POST /shipments")), any(errors)) == (1, not locked)


def test_one_key_starts_one_run(site):
    def start():
        return site.agent.post("/runs", key="same", steps=[charge()], expect="any").status_code

    assert sorted(race([start] * 6, locked=True)) == [200] * 5 + [201]


def lift_elsewhere(site, pause):
    with ThreadPoolExecutor(1) as pool:
        pool.submit(site.manager.call, "DELETE", f"/pauses/{pause['id']}").result()
        pool.submit(lambda: connection.close()).result()


def test_a_run_that_meets_an_old_pause_as_it_is_lifted_soon_goes_on(site, shop):
    pause = site.manager.post("/pauses", note="Not now.")
    site.skip("1h")
    run = site.agent.start(ship())
    with transaction.atomic():
        assert work_alone(Look(UUID(run.id))) is None
        lift_elsewhere(site, pause)
    site.wait("16s")
    assert len(shop.effects("shipments")) == 1


def test_a_paused_run_that_is_busy_when_the_pause_is_lifted_still_finds_out(site, shop):
    pause, run = site.manager.post("/pauses", note="Not now."), site.agent.start(ship())
    site.wait("5m")
    with changes.locked(run.id):
        lift_elsewhere(site, pause)
    nudges.repeat_nudges()
    site.work()
    assert len(shop.effects("shipments")) == 1
