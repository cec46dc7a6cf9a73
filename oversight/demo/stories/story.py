"""The shape of a story, and the steps that stories share."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from oversight.demo.cast import ORDER_AGENT
from oversight.demo.client import AsyncOversight, StepRequest
from oversight.demo.scene import Scene
from oversight.demo.shop import Shop
from oversight.demo.shop.books import CHECKOUT_REF

SIGNATURE = "\n\nKind regards,\nThe Sample Shop\n"


@dataclass(frozen=True)
class Order:
    id: str
    customer: str = ""
    items: str = ""
    total: int = 0
    paid: bool = False  # at the shop's checkout, before any agent came along

    @property
    def email(self) -> str:
        return f"{self.customer.lower()}@example.com"

    def enter(self, shop: Shop) -> None:
        if self.customer:
            shop.books.add_order(self.id, customer={"email": self.email}, items=self.items)
        if self.paid:
            payment = {"amount": self.total, "currency": "USD", "ref": CHECKOUT_REF}
            shop.books.add("charges", {"order_id": self.id, **payment})

    def charge(self, key: str = "charge", **more: Any) -> StepRequest:
        reason = f"{self.customer} ordered: {self.items}."
        return self.step(key, "charge_card", reason, amount=self.total, **more)

    def ship(self, reason: str = "The order is paid, and everything is in stock.") -> StepRequest:
        return self.step("ship", "ship_order", reason)

    def refund(self, amount: int, reason: str) -> StepRequest:
        return self.step("refund", "refund_order", reason, amount=amount)

    def write(self, purpose: str, reason: str, subject: str, text: str) -> StepRequest:
        body = f"Hello {self.customer},\n\n{text}{SIGNATURE}"
        args = {"purpose": purpose, "to": self.email, "subject": subject, "body": body}
        return self.step("email", "send_email", reason, **args)

    def step(self, key: str, action: str, reason: str, **args: Any) -> StepRequest:
        args = {"order_id": self.id, **args}
        return {"key": key, "action": action, "reason": reason, "args": args}

    def fulfilment(self) -> dict[str, Any]:
        return {"task": "fulfil_order", "input": {"order_id": self.id}}

    def plan(self, *afterwards: StepRequest) -> dict[str, Any]:
        """Charge, then ship against that charge."""
        ship = self.ship()
        ship["args"] = {**ship["args"], "charge_id": {"$from": "charge.identifiers.charge_id"}}
        return {**self.fulfilment(), "steps": [self.charge(), ship, *afterwards]}

    def pay(self, supplier: str, reason: str) -> StepRequest:
        args = {"purchase_order": self.id, "supplier": supplier, "amount": self.total}
        return {"key": "pay", "action": "pay_supplier", "reason": reason, "args": args}


class Story(ABC):
    """`prepare` and `opening` happen once. A visitor then takes over, or `--check` plays `ending`.

    `before` and `after` are all that the shop's books and mailbox should hold about the story's
    orders at the end of the opening and of the ending, in the words of `ledger.py`.
    """

    title: str
    happens: str
    agent = ORDER_AGENT
    observes = False
    order: Order
    other_orders: tuple[Order, ...] = ()
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        """The key of the story's run."""
        return f"order-{self.order.id}"

    @property
    def orders(self) -> tuple[Order, ...]:
        return (self.order, *self.other_orders)

    async def prepare(self, scene: Scene) -> None:  # noqa: B027
        """What happens before the agent starts, such as setting the shop's fault switches."""

    @abstractmethod
    async def work(self, oversight: AsyncOversight, shop: Shop) -> None:
        """The agent's script. After a restart it begins again at the top, and its calls replay."""

    @abstractmethod
    async def opening(self, scene: Scene) -> None:
        """Returns once the story is in the state in which a visitor finds it."""

    async def ending(self, scene: Scene) -> None:  # noqa: B027
        """What people do about it, up to the end of its runs."""
