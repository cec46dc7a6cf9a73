"""A mistyped identifier at Stripe, where many payments are for the same amount."""

import pytest

from tests.examples.mocking import apply_example
from tests.stripe.conftest import stripe  # noqa: F401
from tests.stripe.test_runs import CHARGE, started
from tests.truth.test_outcomes import THERE


@pytest.fixture
def account(site, stripe, monkeypatch):  # noqa: F811
    apply_example(site, "stripe", stripe, monkeypatch)
    return stripe


@pytest.fixture
def run(site, account):
    """Its payment, pi_1, was made. Stripe answered 500, and does not list it."""
    account.crash, account.unlisted = "after", True
    lost = site.support.on(started(site, CHARGE))
    site.wait("1m")
    return lost


def roll_back_as(site, run, payment):
    run.do("resolve", "charge", **THERE, identifiers={"payment_intent_id": payment})
    run.do("compensate")
    site.work()


def test_a_payment_of_another_amount_is_not_blamed_on_an_outage(site, account, run):
    account.add_payment(amount=500)
    roll_back_as(site, run, "pi_2")
    assert "pi_2 is for another amount" in run.step("undo:charge")["detail"]
    assert account.refunds == {}


def test_another_customers_payment_of_the_same_amount_is_never_refunded(site, account, run):
    account.add_payment(customer="cus_other")
    roll_back_as(site, run, "pi_2")
    assert (run.steps["undo:charge"], account.refunds) == ("failed", {})


def test_the_refund_of_another_payment_is_no_record_of_this_one(site, account):
    run = site.support.on(started(site, CHARGE))
    account._refund(account.add_payment(customer="cus_other"), {"amount": 8400})
    account.crash = "before"
    run.do("compensate")
    site.wait("2m")
    run.do("resolve", "undo:charge", **THERE, identifiers={"refund_id": "re_1"})
    site.work()
    assert not run.step("undo:charge")["typed"]["record"]["passed"]
