"""Open runs, in which the agent chooses each step as it goes."""

import itertools

import httpx

from oversight.demo.cast import SUPPORT_AGENT
from oversight.demo.client import Agent
from oversight.demo.scene import Scene, require
from oversight.demo.shop import Shop
from oversight.demo.stories.story import Order, Story


class Replan(Story):
    title = "The agent re-plans"
    happens = "It asked for the same charge again in other words, and got the first one back."
    order = Order("1081", "Rowan", "Ceramic mixing bowls", 7400)
    before = after = ("charge $74.00", "shipment")

    async def work(self, agent: Agent, shop: Shop) -> None:
        run = await agent.run(self.key, "Fulfil order 1081", **self.order.fulfilment())
        await run.step(self.order.charge(note="Mixing bowls"))
        # It has lost its place, as a model does when its context is cut.
        await run.step(self.order.charge(note="Payment for three bowls") | {"key": "take-payment"})
        await run.step(self.order.ship())
        await run.finish()

    async def opening(self, scene: Scene) -> None:
        charge = (await scene.run("completed"))["steps"][0]
        require(charge["aliases"] == ["take-payment"], "The second request was not matched.")


class AgentActsItself(Story):
    title = "The agent acts itself"
    happens = "Once approved, its own code booked the courier. The shop confirmed its report."
    order = Order("1082", "Sasha", "Cake stand", 4500, paid=True)
    after = ("shipment",)
    claim_id = "courier-1082"

    async def work(self, agent: Agent, shop: Shop) -> None:
        run = await agent.run(self.key, "Rush order 1082", **self.order.fulfilment())
        reason = "Sasha needs the cake stand for a party tonight. The post would take three days."
        request = self.order.step("courier", "book_courier", reason, address="12 Example Street")
        if step := await run.claim(request, self.claim_id):
            headers = {
                "Authorization": f"Bearer {shop.token}",
                "Idempotency-Key": step["idempotency_key"],
            }
            async with httpx.AsyncClient(headers=headers, timeout=60, trust_env=False) as courier:
                booking = await courier.post(f"{shop.url}/shipments", json=step["args"])
            identifiers = {"shipment_id": booking.raise_for_status().json()["id"]}
            await run.report(step, self.claim_id, "succeeded", identifiers=identifiers)
        await run.finish()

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

    async def work(self, agent: Agent, shop: Shop) -> None:
        run = await agent.run(self.key, "A lost parcel for order 1083", task="steps_verified")
        question = (
            "The carrier has lost Eden's teapot, which is a gift for Saturday. A replacement "
            "would arrive on Friday at best. Which should I do?"
        )
        for number in itertools.count(1):
            answer = await run.ask(f"lost-parcel-{number}", question, [self.replace, self.refund])
            if answer in ("", self.replace, self.refund):
                break
            question = "I am only a sample agent, and understand only these answers. Which is it?"
        reason = f"I asked, and was told: {answer}."
        if answer == self.replace:
            await run.step(self.order.ship(reason))
        elif answer == self.refund:
            await run.step(self.order.refund(self.order.total, reason))
        await run.finish()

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

    async def work(self, agent: Agent, shop: Shop) -> None:
        terms = {**self.order.fulfilment(), "budget": {"steps": 2}}
        run = await agent.run(self.key, "Fulfil order 1084", **terms)
        await run.step(self.order.charge())
        reason = "Blake asked for gift wrapping, which the warehouse does on request."
        await run.step(self.order.step("ticket", "open_ticket", reason, subject="Gift-wrap this"))
        await run.step(self.order.ship())
        await run.finish()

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

    async def work(self, agent: Agent, shop: Shop) -> None:
        run = await agent.run(self.key, "Fulfil order 1085", **self.order.fulfilment())
        await run.step(self.order.charge())
        await run.finish()

    async def opening(self, scene: Scene) -> None:
        await scene.escalation("not_done")

    async def ending(self, scene: Scene) -> None:
        run = await scene.run("escalated")
        await scene.operator.on_run(run, "mark-done", note="Frankie collected it in person.")
        await scene.run("marked_done")


STORIES = (Replan(), AgentActsItself(), Question(), OutOfBudget(), SaysDone())
