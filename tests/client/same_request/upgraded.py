"""An agent written for version 1, which runs with either client and prints what happened."""

import json
import sys
from contextlib import nullcontext
from datetime import date, datetime
from decimal import Decimal

from pydantic import BaseModel, Field

import oversight_client
from oversight_client import NothingHappened, Oversight, Pending, StepError


class Card(BaseModel):
    number: str
    label: str | None = None


class Cash(BaseModel):
    till: int


class Payment(BaseModel):
    by: Card | Cash
    country: str = "FR"
    memo: str | None = None
    tags: list[str] = Field(default_factory=list)
    channel: str = Field(default_factory=lambda: "web")


def play(order):
    performed, answers, client = [], [], Oversight(wait=0)

    @client.gate(identity=["order_id", "amount", "at", "payment"], free_text=["note"])
    def routine_pay(
        order_id: str, amount: Decimal, at: datetime, payment: Payment, note: str | None = None
    ) -> dict:
        performed.append("pay")
        return {"hold_id": "h_1", "ledger_id": 2**63}

    @client.gate(identity=["order_id"])
    def routine_decline(order_id: str, card: Card, rate: float = 1.0) -> None:
        performed.append("decline")
        raise NothingHappened("Declined.")

    @client.gate(identity=["order_id"])
    def routine_remind(order_id: str, due: date) -> str:
        performed.append("remind")
        return due.isoformat()

    @client.gate(identity=["order_id"])
    def amend(order_id: str, payment: Payment) -> str:
        performed.append("amend")
        return payment.country

    at, payment = datetime.fromisoformat("2027-01-12T13:00+01:00"), Payment(by=Card(number="1"))
    for name, run in ((order, nullcontext()), (f"{order}-b", client.run("ticket"))):
        with run:
            for function, *args in (
                (routine_pay, Decimal("12.50"), at, payment),
                (routine_decline, Card(number="1")),
                (routine_remind, "2027-01-31"),
                (amend, Payment(by=Card(number="1"))),
            ):
                try:
                    answers.append(function(name, *args))
                except StepError as error:
                    answers.append(type(error).__name__)
    return {"client": oversight_client.__file__, "performed": performed, "answers": answers}


def pay_in(run, order):
    client = Oversight(wait=0)

    @client.gate(identity=["order_id", "payment"])
    def routine_charge(order_id: str, payment: Payment) -> str:
        return "paid"

    with client.run(run):
        try:
            return routine_charge(order, Payment(by=Card(number="1"), memo=None))
        except Pending as pending:
            return [hold.kind for hold in pending.step.holds]


if __name__ == "__main__":
    print(json.dumps(play(sys.argv[1])))
