"""Each race is run with its lock, and without, to show that the lock is what wins it."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection

from approvals.engine import changes, nudges
from approvals.workers.calls import perform
from tests.support.catalogs import charge, refund
from tests.support.races import both_ways, looks, race
from tests.support.work import work_hand_in, work_lease
from tests.things.catalogs import done, refund_of, refunded, with_things


@pytest.fixture
def site(committing_site):
    committing_site.apply(**with_things())
    return committing_site


@both_ways
def test_a_refund_that_races_an_undo_gives_back_no_more_than_was_taken(site, shop, locked):
    order = done(site, charge())
    site.support.on(order).do("compensate", note="Wrong order.")
    offset = site.agent.start(refund(amount=2000))
    site.operator.on(offset).approve("refund")  # It was held, since the undo is about to go.
    race(looks(site, [order, offset]), locked=locked)
    site.work()
    if locked and order.step("undo:charge")["left_out"] == 0:
        # The undo won, which the refund's approver had not been told.
        assert offset.steps == {"refund": "needs_approval"}
    assert sum(refunded(shop)) == (8400 if locked else 10400)


@both_ways
def test_refunds_that_race_give_back_no_more_than_was_taken(site, shop, locked):
    done(site, charge())
    runs = [site.agent.start(refund(amount=5000)), site.agent.start(refund_of("ch_1", 5000))]
    race(looks(site, runs), locked=locked)
    assert sum(refunded(shop)) == (5000 if locked else 10000)


@pytest.mark.parametrize("repeated", [True, False], ids=["repeated", "control"])
def test_a_run_that_is_busy_when_its_offset_is_reversed_still_finds_out(site, shop, repeated):
    order, offset = done(site, charge()), done(site, refund())
    site.support.on(order).do("compensate", note="Wrong order.")
    shop.reverse("re_1")
    site.support.on(offset).do("check", "refund")
    asking = work_lease(offset.id)
    hand_in = partial(work_hand_in, asking, perform(asking), wants_more=False)
    with changes.locked(order.id), ThreadPoolExecutor(1) as pool:
        pool.submit(hand_in).result()
        pool.submit(lambda: connection.close()).result()
    if repeated:
        nudges.repeat_nudges()
    site.work()
    assert order.steps["charge"] == ("succeeded" if repeated else "compensated")
