"""Replies that are lost, late, partial or taken back."""

import asyncio

from oversight.demo.cast import FINANCE_AGENT, SUPPORT_AGENT
from oversight.demo.client import AsyncOversight
from oversight.demo.scene import Scene, require
from oversight.demo.shop import Shop
from oversight.demo.stories.story import Order, Story

# Long enough for a visitor to find the payment while it is still only accepted.
BANK_SECONDS = 240


class LostReply(Story):
    title = "A reply is lost"
    happens = "The shop charged and its reply was lost. The same key was sent again: one charge."
    order = Order("1061", "Taylor", "Chef's knife", 8400)
    before = after = ("charge $84.00", "shipment")

    async def prepare(self, scene: Scene) -> None:
        scene.shop.faults.drop("POST /charges", committed=True, order_id=self.order.id)

    async def work(self, oversight: AsyncOversight, shop: Shop) -> None:
        await oversight.start_run(self.key, title="Fulfil order 1061", **self.order.plan())

    async def opening(self, scene: Scene) -> None:
        charge = (await scene.run("completed"))["steps"][0]
        require(charge["attempts"] > 1, "The charge was not sent again.")


class LostReplyWithoutKeys(Story):
    title = "A reply is lost, and there are no keys"
    happens = "The payout was unknown, and was not resent. Support found it in the books."
    agent = FINANCE_AGENT
    order = Order("PO-314", total=62000)
    before = after = ("payout $620.00",)

    async def prepare(self, scene: Scene) -> None:
        scene.shop.faults.drop("POST /payouts", committed=True, order_id=self.order.id)

    async def work(self, oversight: AsyncOversight, shop: Shop) -> None:
        payout = self.order.pay("Example Packaging", "The invoice for 2,000 boxes is due today.")
        await oversight.start_run(self.key, [payout], title="Pay for the shipping boxes")

    async def opening(self, scene: Scene) -> None:
        await scene.approve("pay", "It matches the delivery note.")
        await scene.escalation("unknown_outcome")

    async def ending(self, scene: Scene) -> None:
        found = scene.shop.effects("payouts", order_id=self.order.id)[0]
        await scene.support.on_step(
            await scene.step("pay", "unknown"),
            "resolve",
            outcome="succeeded",
            identifiers={"payout_id": found["id"]},
            note="It is in the shop's books.",
        )
        await scene.run("completed")


class VerifiedByCallback(Story):
    title = "Accepted is not done"
    happens = "The payment was only accepted. The order shipped after the shop's callback."
    order = Order("1062", "Jamie", "Walnut chopping board", 5600)
    before = ("charge $56.00 (pending)",)
    after = ("charge $56.00", "shipment")

    async def prepare(self, scene: Scene) -> None:
        faults = scene.shop.faults
        faults.pending("POST /charges", settle_after_s=BANK_SECONDS, order_id=self.order.id)

    async def work(self, oversight: AsyncOversight, shop: Shop) -> None:
        await oversight.start_run(self.key, title="Fulfil order 1062", **self.order.plan())

    async def opening(self, scene: Scene) -> None:
        await scene.step("charge", "accepted")

    async def ending(self, scene: Scene) -> None:
        charge = await scene.step("charge", "accepted")
        await asyncio.to_thread(scene.shop.settle, charge["identifiers"]["charge_id"])
        run = await scene.run("completed")
        path = f"/runs/{run['id']}/events?kind=step.callback_received"
        require((await scene.support.call("GET", path))["items"], "No callback arrived.")


class RefundReversed(Story):
    title = "A refund is reversed"
    happens = "The bank took back a refund, which reopened a completed run. It was sent afresh."
    agent = SUPPORT_AGENT
    order = Order("1063", "Casey", "Hand-blown carafe", 5800, paid=True)
    before = ("refund $58.00 (reversed)",)
    after = (*before, "refund $58.00")

    async def work(self, oversight: AsyncOversight, shop: Shop) -> None:
        refund = self.order.refund(self.order.total, "Casey returned the carafe within 30 days.")
        await oversight.start_run(self.key, [refund], title="Refund the return of order 1063")

    async def opening(self, scene: Scene) -> None:
        await scene.approve("refund")
        refund = (await scene.run("completed"))["steps"][0]
        await asyncio.to_thread(scene.shop.reverse, refund["identifiers"]["refund_id"])
        await scene.escalation("reversed")

    async def ending(self, scene: Scene) -> None:
        refund, note = await scene.step("refund", "unknown"), "Casey has given us a new card."
        await scene.support.on_step(refund, "resolve", outcome="failed", retry=True, note=note)
        await scene.approve("refund")
        await scene.run("completed")


class PartialTicket(Story):
    title = "Half of a request happens"
    happens = "A ticket was opened and nobody was told. Completing it sent only the notice."
    agent = SUPPORT_AGENT
    order = Order("1064", "Drew", "Pasta machine", 7900, paid=True)
    before = ("ticket",)
    after = ("ticket", "notification")

    async def prepare(self, scene: Scene) -> None:
        scene.shop.faults.fail_notification(order_id=self.order.id)

    async def work(self, oversight: AsyncOversight, shop: Shop) -> None:
        reason = "Drew says that the pasta machine came without its handle."
        ticket = self.order.step("ticket", "open_ticket", reason, subject="The handle is missing")
        await oversight.start_run(self.key, [ticket], title="A missing part in order 1064")

    async def opening(self, scene: Scene) -> None:
        await scene.escalation("partial")

    async def ending(self, scene: Scene) -> None:
        await scene.support.on_step(await scene.step("ticket", "partial"), "complete")
        await scene.run("completed")


STORIES = (
    LostReply(),
    LostReplyWithoutKeys(),
    VerifiedByCallback(),
    RefundReversed(),
    PartialTicket(),
)
