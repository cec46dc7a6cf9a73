import pytest

from approvals import models
from tests.support.catalogs import ALLOW_ALL, charge, email, payout, ship

FROM_CHARGE = {"charge_id": {"$from": "charge.identifiers.charge_id"}}


def test_nothing_gated_is_sent_until_approved_and_then_each_once(site, shop):
    run = site.agent.start(charge(), ship(), email())
    site.work()
    assert run.steps == {"charge": "needs_approval", "ship": "waiting", "email": "waiting"}
    assert shop.requests() == []

    site.approve(run, "charge")
    assert run.steps == {"charge": "succeeded", "ship": "succeeded", "email": "needs_approval"}
    assert shop.mailbox == []

    site.approve(run, "email")
    assert run.status == "completed"
    assert [(one["name"], one["passed"]) for one in run.read()["checks"]] == [
        ("All steps succeeded", True)
    ]
    assert len(shop.effects("charges")) == len(shop.effects("shipments")) == len(shop.mailbox) == 1
    assert shop.effects("charges")[0]["idempotency_key"] == run.step("charge")["idempotency_key"]


def test_irreversible_steps_move_behind_compensable_ones(site):
    run = site.agent.start(email(), charge(), payout(), ship())
    assert list(run.steps) == ["charge", "ship", "email", "payout"]


def test_an_irreversible_step_stays_ahead_of_a_step_that_depends_on_it(site):
    run = site.agent.start(email(), payout(), ship(after=["payout"]), charge())
    assert list(run.steps) == ["charge", "payout", "ship", "email"]


def test_branches_run_side_by_side(site):
    run = site.agent.start(charge("1", key="a"), charge("2", key="b", after=[]), ship(after=["b"]))
    assert run.steps == {"a": "needs_approval", "b": "needs_approval", "ship": "waiting"}
    site.approve(run, "b")
    assert run.steps == {"a": "needs_approval", "b": "succeeded", "ship": "succeeded"}


def test_the_reviewer_sees_references_filled_in(site, shop):
    site.apply(ship={"approval": "required"})
    run = site.agent.start(charge(), ship(args=FROM_CHARGE))
    site.approve(run, "charge")
    step = run.step("ship")
    assert (step["status"], step["args"]["charge_id"]) == ("needs_approval", "ch_1")
    assert step["requested_args"]["charge_id"] == FROM_CHARGE["charge_id"]
    site.approve(run, "ship")
    assert shop.effects("shipments")[0]["charge_id"] == "ch_1"


def test_a_reference_that_does_not_fit_the_schema_fails_unsent(site, shop):
    site.apply(ship={"args": {"properties": {"charge_id": {"maxLength": 2}}}})
    run = site.agent.start(charge(), ship(args=FROM_CHARGE), on_failure="escalate")
    site.approve(run, "charge")
    assert run.steps["ship"] == "failed"
    assert "args.charge_id" in run.step("ship")["detail"]
    assert shop.requests("POST /shipments") == []


def test_a_step_without_a_key_is_named_after_its_action(site):
    run = site.agent.start(charge("1", key=None), charge("2", key=None))
    assert list(run.steps) == ["charge_card", "charge_card-2"]


def test_the_same_request_replays_even_reworded_and_after_the_end(site, shop):
    body = {"key": "order-1042", "steps": [charge(note="first"), email()]}
    first = site.agent.post("/runs", **body, expect=201)
    site.approve(site.agent.start(*body["steps"], key=body["key"]), "charge", "email")

    reworded = [charge(currency="usd", note="second"), email(args={"subject": "Other"})]
    again = site.agent.post("/runs", key="order-1042", steps=reworded, expect=200)
    assert (again["id"], again["status"]) == (first["id"], "completed")
    assert len(shop.effects("charges")) == len(shop.mailbox) == 1


@pytest.mark.parametrize(
    "other",
    [
        {"steps": [charge(amount=84000), ship()]},
        {"steps": [ship(), charge()]},
        {"steps": [charge()]},
        {"steps": None},
        {"input": {"order_id": "7"}},
        {"task": "steps_verified"},
    ],
)
def test_the_same_key_for_something_else_is_a_conflict(site, other):
    body = {"key": "order-1042", "steps": [charge(), ship()]}
    site.agent.post("/runs", **body)
    assert site.agent.post("/runs", **body | other, expect=409)["code"] == "run_key_reused"


def test_run_keys_belong_to_their_agent(site):
    mine = site.agent.start(charge(), key="same")
    other = site.add_agent("other")
    assert other.start(ship(), key="same").id != mine.id
    other.get(mine.path, expect=404)


def test_a_planned_run_takes_replays_only(site):
    run = site.agent.start(charge())
    assert run.add(charge(key="again"), expect=200)["key"] == "charge"
    assert run.add(ship(), expect=409)["code"] == "run_is_planned"


def test_a_later_catalog_cannot_change_what_is_sent(site, shop):
    run = site.agent.start(charge())
    site.apply(charge_card={"request": {"json": {"amount": 1}}})
    site.approve(run, "charge")
    assert shop.effects("charges")[0]["amount"] == 8400


def test_a_step_whose_action_is_gone_is_rejected(site, shop):
    run = site.agent.start(payout())
    site.operator.on(run).approve("payout")
    site.apply(pay_out=None)
    site.work()
    assert (run.status, run.steps) == ("cancelled", {"payout": "rejected"})
    assert shop.requests() == []


@pytest.mark.parametrize(
    ("steps", "field"),
    [
        ([{"action": "teleport", "args": {}}], "steps.0.action"),
        ([ship(), charge(amount="84")], "steps.1.args.amount"),
        ([charge(amount=84.5)], "steps.0.args.amount"),
        ([charge(amount=True)], "steps.0.args.amount"),
        ([ship(args={"url": "x"})], "steps.0.args.url"),
        ([email(args={"to": "a@example.com, b@example.com"})], "steps.0.args.to"),
        ([charge(), charge(amount=1, key="again")], "steps.1.args"),
        ([charge(), ship(key="charge")], "steps.1.key"),
        ([charge(key="undo:ship")], "steps.0.key"),
        ([charge(key="a b")], "steps.0.key"),
        ([ship(after=["nothing"])], "steps.0.after.0"),
        ([ship(args=FROM_CHARGE)], "steps.0.args.charge_id"),
        ([charge(), ship(args={"charge_id": {"$from": "charge"}})], "steps.1.args.charge_id"),
        (
            [charge(), ship(args={"charge_id": {"$from": "charge.identifiers.chrage_id"}})],
            "steps.1.args.charge_id",
        ),
        ([charge(after=["ship"]), ship(after=["charge"])], "steps.0"),
        ([{"action": "cancel_shipment", "args": {"shipment_id": ".."}}], "steps.0.args"),
    ],
)
def test_a_wrong_plan_names_the_field_and_stores_nothing(site, steps, field):
    events = models.Event.objects.count()
    assert site.agent.post("/runs", key="k", steps=steps, expect=422)["field"].startswith(field)
    assert (models.Run.objects.count(), models.Event.objects.count()) == (0, events)


def test_an_agent_is_kept_to_its_actions_and_tasks(site):
    site.apply(rules=[ALLOW_ALL])
    shipper = site.add_agent("shipper", actions=["ship"], tasks=["fulfil_order"])
    allowed = {"key": "k", "task": "fulfil_order", "input": {"order_id": "1042"}}
    assert shipper.post("/runs", **allowed, steps=[charge()], expect=403)["field"].endswith(
        "action"
    )
    assert shipper.post("/runs", key="k", steps=[ship()], expect=403)["field"] == "task"
    shipper.post("/runs", **allowed, steps=[ship()], expect=201)
    assert [action["name"] for action in shipper.get("/actions")["items"]] == ["ship"]
