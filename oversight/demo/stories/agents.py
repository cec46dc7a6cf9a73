"""Open runs, in which the agent chooses each step as it goes."""

import asyncio
import itertools
from contextlib import suppress
from decimal import Decimal

import httpx

from oversight.demo.cast import SUPPORT_AGENT, TRIAL_AGENT
from oversight.demo.client import AsyncOversight, Rejected, current_step
from oversight.demo.scene import LOOK_GAP_SECONDS, Scene, require
from oversight.demo.shop import Shop
from oversight.demo.stories.story import Order, Story


class Replan(Story):
    title = "The agent re-plans"
    happens = "It asked for the same charge again in other words, and got the first one back."
    order = Order("1081", "Rowan", "Ceramic mixing bowls", 7400)
    before = after = ("charge $74.00", "shipment")

    async def work(self, oversight: AsyncOversight, shop: Shop) -> None:
        order = self.order
        async with oversight.run(self.key, title="Fulfil order 1081", **order.fulfilment()) as run:
            await run.step(**order.charge(note="Mixing bowls"))
            # It has lost its place, as a model does when its context is cut.
            await run.step(**order.charge("take-payment", note="Payment for three bowls"))
            await run.step(**order.ship())

    async def opening(self, scene: Scene) -> None:
        charge = (await scene.run("completed"))["steps"][0]
        require(charge["aliases"] == ["take-payment"], "The second request was not matched.")


class AgentActsItself(Story):
    title = "The agent acts itself"
    happens = "Once approved, its own code booked the courier. The shop confirmed its report."
    order = Order("1082", "Sasha", "Cake stand", 4500, paid=True)
    after = ("shipment",)

    async def work(self, oversight: AsyncOversight, shop: Shop) -> None:
        @oversight.gate(identity=["order_id"])
        async def book_courier(order_id: str, address: str) -> dict[str, str]:
            headers = {
                "Authorization": f"Bearer {shop.token}",
                "Idempotency-Key": current_step().idempotency_key,
            }
            parcel = {"order_id": order_id, "address": address}
            async with httpx.AsyncClient(headers=headers, timeout=60, trust_env=False) as courier:
                booking = await courier.post(f"{shop.url}/shipments", json=parcel)
            return {"shipment_id": booking.raise_for_status().json()["id"]}

        order = self.order
        args = {"order_id": order.id, "address": "12 Example Street"}
        reason = "Sasha needs the cake stand for a party tonight. The post would take three days."
        async with oversight.run(self.key, title="Rush order 1082", **order.fulfilment()) as run:
            with suppress(Rejected):
                # The same as `await book_courier(**args)`, with a reason for the reviewer.
                await run.step("book_courier", args, key="courier", reason=reason)

    async def opening(self, scene: Scene) -> None:
        await scene.step("courier", "needs_approval")

    async def ending(self, scene: Scene) -> None:
        await scene.approve("courier")
        await scene.run("completed")


class Question(Story):
    title = "The agent asks"
    happens = "It asked what to do about a lost parcel, and did as the operator said."
    agent = SUPPORT_AGENT
    order = Order("1083", "Eden", "Teapot with infuser", 3900, paid=True)
    after = ("shipment",)
    replace, refund = "Send a replacement", "Refund the order"

    async def work(self, oversight: AsyncOversight, shop: Shop) -> None:
        question = (
            "The carrier has lost Eden's teapot, which is a gift for Saturday. A replacement "
            "would arrive on Friday at best. Which should I do?"
        )
        options = [self.replace, self.refund]
        async with oversight.run(self.key, title="A lost parcel for order 1083") as run:
            for number in itertools.count(1):
                answer = (await run.escalate(question, options, key=f"lost-parcel-{number}")).answer
                if not answer or answer in options:
                    break
                question = (
                    "I am only a sample agent, and understand only these answers. Which is it?"
                )
            reason = f"I asked, and was told: {answer}."
            with suppress(Rejected):
                if answer == self.replace:
                    await run.step(**self.order.ship(reason))
                elif answer == self.refund:
                    await run.step(**self.order.refund(self.order.total, reason))

    async def opening(self, scene: Scene) -> None:
        await scene.escalation("question")

    async def ending(self, scene: Scene) -> None:
        question = await scene.escalation("question")
        answer = {"answer": self.replace}
        await scene.operator.call("POST", f"/escalations/{question['id']}/answer", answer)
        await scene.run("completed")


class OutOfBudget(Story):
    title = "A run stops on its budget"
    happens = "It ran out of steps before it had shipped. The manager gave it more."
    order = Order("1084", "Blake", "Bamboo steamer", 3400)
    before = ("charge $34.00", "ticket", "notification")
    after = (*before, "shipment")

    async def work(self, oversight: AsyncOversight, shop: Shop) -> None:
        order = self.order
        terms = {**order.fulfilment(), "budget": {"steps": 2}}
        reason = "Blake asked for gift wrapping, which the warehouse does on request."
        async with oversight.run(self.key, title="Fulfil order 1084", **terms) as run:
            await run.step(**order.charge())
            await run.step(**order.step("ticket", "open_ticket", reason, subject="Gift-wrap this"))
            await run.step(**order.ship())

    async def opening(self, scene: Scene) -> None:
        await scene.run("stopped_on_budget")

    async def ending(self, scene: Scene) -> None:
        run = await scene.run("stopped_on_budget")
        await scene.manager.on_run(run, "resume", budget={"steps": 5}, note="Let it ship.")
        await scene.run("completed")


class SaysDone(Story):
    title = "The agent says done, and it is not"
    happens = "Nothing had shipped, so the run escalated. The operator marked it done with a note."
    order = Order("1085", "Frankie", "Salt and pepper mills", 5200)
    before = after = ("charge $52.00",)

    async def work(self, oversight: AsyncOversight, shop: Shop) -> None:
        order = self.order
        async with oversight.run(self.key, title="Fulfil order 1085", **order.fulfilment()) as run:
            await run.step(**order.charge())

    async def opening(self, scene: Scene) -> None:
        await scene.escalation("not_done")

    async def ending(self, scene: Scene) -> None:
        run = await scene.run("escalated")
        await scene.operator.on_run(run, "mark-done", note="Frankie collected it in person.")
        await scene.run("marked_done")


class OnlyObserved(Story):
    title = "An agent is only observed"
    happens = (
        "It refunded twice, and nothing stopped it. Observed calls shows what a gate would do."
    )
    agent, observes = TRIAL_AGENT, True
    order = Order("1086", "Remy", "Linen napkins", 4200, paid=True)
    before = after = ("refund $12.50", "refund $12.50")

    async def work(self, oversight: AsyncOversight, shop: Shop) -> None:
        @oversight.gate(identity=["order_id", "dollars"])
        async def give_back(order_id: str, dollars: Decimal) -> None:
            headers = {"Authorization": f"Bearer {shop.token}"}
            refund = {"order_id": order_id, "amount": int(dollars * 100), "currency": "USD"}
            async with httpx.AsyncClient(headers=headers, timeout=60, trust_env=False) as bank:
                (await bank.post(f"{shop.url}/refunds", json=refund)).raise_for_status()

        locks: dict[str, bool] = {}

        @oversight.gate(identity=["card"], repeat="update")
        def lock_gift_card(card: str, locked: bool) -> None:
            if not card.startswith("G-"):
                raise ValueError(f"{card} is not a gift card.")
            locks[card] = locked

        async with oversight.run(self.key, title="A stained napkin in order 1086"):
            for spelling in ("12.5", "12.50"):
                await give_back(self.order.id, Decimal(spelling))
            with suppress(ValueError):
                lock_gift_card("1086", True)
            for locked in (True, False, True):
                lock_gift_card("G-1086", locked)

    async def opening(self, scene: Scene) -> None:
        scene.waiting_for = "its six calls to be reported."
        calls: list[dict[str, object]] = []
        while len(calls) < 6:
            await asyncio.sleep(LOOK_GAP_SECONDS)
            calls = (await scene.support.call("GET", f"/observations?agent={self.agent}"))["items"]
        replays = [call["action"] for call in calls if call["verdict"] == "replayed"]
        require(replays == ["give_back"], "The second refund alone should have been a replay.")


STORIES = (Replan(), AgentActsItself(), Question(), OutOfBudget(), SaysDone(), OnlyObserved())
