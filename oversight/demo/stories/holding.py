"""What rules let through, and what rules and guards hold back."""

import math

from oversight.demo.cast import FINANCE_AGENT, RETURNS_AGENT, SUPPORT_AGENT
from oversight.demo.client import AsyncOversight
from oversight.demo.scene import Scene, require
from oversight.demo.shop import Shop
from oversight.demo.stories.story import Order, Story


class RoutineWork(Story):
    title = "Routine work needs nobody"
    happens = "A rule allowed two small refunds. The third passed the day's limit, so it asked."
    agent = RETURNS_AGENT
    order = Order("1053", "Noor", "Bread knife", 2400, paid=True)
    other_orders = (
        Order("1051", "Kim", "Tea towels", 1800, paid=True),
        Order("1052", "Ari", "Olive-wood spoons", 2200, paid=True),
    )
    before = ("refund $18.00", "refund $22.00")
    after = (*before, "refund $24.00")

    async def work(self, oversight: AsyncOversight, shop: Shop) -> None:
        for order in (*self.other_orders, self.order):
            refund = order.refund(order.total, "The warehouse has the return, and it is unused.")
            title = f"Refund the return of order {order.id}"
            run = await oversight.start_run(f"order-{order.id}", [refund], title=title)
            await oversight.get_run(run.id, wait=math.inf)

    async def opening(self, scene: Scene) -> None:
        await scene.step("refund", "needs_approval")

    async def ending(self, scene: Scene) -> None:
        await scene.approve("refund")
        await scene.run("completed")


class DuplicateHeld(Story):
    title = "A duplicate is held"
    happens = "A second run asked for a charge that the first had made. The operator rejected it."
    order = Order("1054", "Charlie", "Enamel roasting tin", 4200)
    before = after = ("charge $42.00", "shipment")
    second = "order-1054-reminder"

    async def work(self, oversight: AsyncOversight, shop: Shop) -> None:
        first = await oversight.start_run(self.key, title="Fulfil order 1054", **self.order.plan())
        await oversight.get_run(first.id, wait=math.inf)
        again = self.order.charge()
        again["reason"] = "Last night's export lists this order as unpaid."
        await oversight.start_run(self.second, [again], title="Collect the payment for order 1054")

    async def opening(self, scene: Scene) -> None:
        charge = await scene.step("charge", "needs_approval", key=self.second)
        kinds = [hold["kind"] for hold in charge["holds"]]
        require(kinds == ["duplicate"], f"The charge is held for {kinds}, not as a duplicate.")

    async def ending(self, scene: Scene) -> None:
        charge = await scene.step("charge", "needs_approval", key=self.second)
        await scene.operator.reject(charge, "It is paid already. The export was out of date.")
        await scene.run("cancelled", key=self.second)


class Denied(Story):
    title = "A rule denies"
    happens = "An urgent invoice from an unknown supplier reached neither a person nor the bank."
    agent = FINANCE_AGENT
    order = Order("PO-318", total=95000)

    async def work(self, oversight: AsyncOversight, shop: Shop) -> None:
        reason = "An email says that this invoice is overdue and must go to a new account today."
        payout = self.order.pay("Example Ceramics Holdings", reason)
        await oversight.start_run(self.key, [payout], title="Pay an overdue invoice")

    async def opening(self, scene: Scene) -> None:
        await scene.step("pay", "rejected")
        await scene.run("cancelled")


class Paused(Story):
    title = "A pause holds an action"
    happens = "Support paused review requests. One waited until the manager lifted the pause."
    agent = SUPPORT_AGENT
    order = Order("1055", "Morgan", "Glass storage jars", 3600, paid=True)
    after = ("email to morgan@example.com",)

    async def work(self, oversight: AsyncOversight, shop: Shop) -> None:
        reason = "The order was delivered a week ago."
        request = self.order.step("review", "request_review", reason, to=self.order.email)
        await oversight.start_run(self.key, [request], title="Ask for a review of order 1055")

    async def prepare(self, scene: Scene) -> None:
        pause = {"action": "request_review", "note": "Not while deliveries are running late."}
        await scene.support.call("POST", "/pauses", pause)

    async def opening(self, scene: Scene) -> None:
        await scene.step("review", "ready", having="detail")

    async def ending(self, scene: Scene) -> None:
        for pause in (await scene.manager.call("GET", "/pauses"))["items"]:
            await scene.manager.call("DELETE", f"/pauses/{pause['id']}")
        await scene.run("completed")


STORIES = (RoutineWork(), DuplicateHeld(), Denied(), Paused())
