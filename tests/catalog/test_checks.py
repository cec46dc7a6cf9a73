import json
import random

import pytest

from approvals.catalog import CatalogError
from approvals.catalog.reading.document import Document
from tests.catalog.helpers import SHOP, edited, line_of, parse, problems

UNDO = '    undo: {action: refund, args: {charge_id: "${identifiers.charge_id}"}}\n'
RULE = 'action == "charge" && args.amount >= 100000'
MESSAGE = "    message:"

MISTAKES = [
    ("type: http", "type: htp", "did you mean http?"),
    ("bearer:", "baerer:", "did you mean bearer?"),
    ("{env: SHOP_TOKEN}", "{env: $TOKEN}", "name of an environment variable"),
    ("timeout: 10s", "timeout: 10", "timeout must be a duration"),
    ("connection: shop", "connection: shpo", "did you mean shop?"),
    ("effect: compensable", "effect: compensible", "did you mean compensable?"),
    ("identity: [order_id]", "identity: [order]", "unknown argument order"),
    ("free_text: [note]", "free_text: [amount]", "not free text"),
    ("follows: [charge]", "follows: [charges]", "unknown action charges"),
    ("{type: integer, minimum: 1}", "{type: int}", "unknown type int"),
    ("minimum: 1", "minimun: 1", "did you mean minimum?"),
    ("minimum: 1", "minimum: one", "not valid JSON Schema"),
    ("default: usd", "default: 5", "default must be text"),
    ("required: [order_id, amount]", "required: [orderid]", "did you mean order_id?"),
    ("note: {type: string}", "note: {$ref: 'other.json'}", "a part of this schema"),
    ("amount: args.amount,", "amount: args.order_id,", "must be a number"),
    ("amount: ${args.amount}", "amount: ${args.amuont}", "did you mean amount?"),
    ("ref: ${idempotency_key}", "ref: ${1 +}", "not valid CEL"),
    ("ref: ${idempotency_key}", "ref: ${args.amount", "never closed"),
    ("ref: ${idempotency_key}", "ref: ${result.id}", "unknown variable result"),
    ("ref: ${idempotency_key}", "ref: ${decimals(1)}", "did you mean decimal?"),
    ("lock: order:${args.order_id}", "lock: ${run.id}", "unknown variable run"),
    ("{header: Idempotency-Key, window: 24h}", "{header: Key}", "window is required"),
    ('"/charges/${identifiers.charge_id}"', '"/${identifiers.id}"', "unknown identifier id"),
    ('{succeeded: "true"}', "{}", "outcome is required"),
    ('{succeeded: "true"}', '{succeeded: "${true}"}', "without ${"),
    ('{succeeded: "true"}', '{succeeded: response.status == "200"}', "is a number"),
    ("https://shop.example/charges/", "https://", "and its host"),
    ("{action: refund,", "{action: refunds,", "unknown action refunds"),
    (UNDO, "    undo: {action: refund}\n", "refund requires the argument charge_id"),
    (UNDO, "    undo: {action: refund, args: {charge_id: 5}}\n", "charge_id must be text"),
    (UNDO, "    undo: {action: refund, args: {charge_id: '${args.amount}'}}\n", "is a number"),
    (UNDO, "    undo: {action: refund, args: {charge_id: a, b: c}}\n", "unknown argument b"),
    (MESSAGE, f"    undo: {{action: refund, args: {{charge_id: a}}}}\n{MESSAGE}", "has no undo"),
    (MESSAGE, f"    idempotency: {{window: 1h}}\n{MESSAGE}", "smtp has no idempotency keys"),
    (MESSAGE, f"    verify: {{path: /x}}\n{MESSAGE}", "cannot answer a probe"),
    (MESSAGE, f"    lease: 1m\n{MESSAGE}", "only to `executor: agent`"),
    (UNDO, f"    callback: {{match: {{charge_id: result.id}}}}\n{UNDO}", "callback_secret"),
    (UNDO, f"    callback: {{mode: wake}}\n{UNDO}", "callback_token"),
    ("  fulfil:", "  steps_verified:", "reserved"),
    ("/orders/${input.order_id}", "/orders/${args.order_id}", "unknown variable args"),
    (RULE, 'action == "chrage"', "did you mean charge?"),
    (RULE, 'action in ["refund", "charges"]', "did you mean charge?"),
    (RULE, 'action == "refund" && args.amount > 1', "unknown argument amount"),
    (RULE, 'action == "charge" && args.amount > "100"', "is compared with text"),
    (RULE, 'has(args.purpose) && args.purpose == "reciept"', "did you mean receipt?"),
    (RULE, 'money.currency == "usd"', 'write "USD"'),
    (RULE, "recent.week.count > 1", "unknown field week"),
    (RULE, 'agent.name == "a"', "unknown field name"),
    (RULE, "args.amount", "must be true or false"),
    (f"when: {RULE}", "when: ~", "when is empty"),
    ("expires: 4h", "hand_over: {after: 5h, group: cfo}\n    expires: 4h", "expires before"),
    ("channel: mail, to: approvers", "channel: mail ", "to is required for smtp"),
    ("channel: mail", "channel: shop", "carries no notifications"),
    ("to: approvers", "to: everyone", "must be approvers, requester"),
    ("event: approval.requested", "event: run.ended, after: 1h", "after applies only"),
]


@pytest.mark.parametrize(("old", "new", "cause"), MISTAKES)
def test_a_mistake_is_named_once_on_its_own_line(old, new, cause):
    (problem,) = problems(edited(old, new))
    assert cause in problem.cause
    assert problem.line == line_of(old, SHOP)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (UNDO, "", "a compensable action needs undo"),
        ("    identity: [order_id]\n", "", "identity is required"),
        ("    connection: mail\n", "", "either a connection or `executor: agent`"),
        (
            "{header: Idempotency-Key, window: 24h}\n    outcome",
            "{window: 1h}\n    outcome",
            "never",
        ),
    ],
)
def test_a_missing_part_is_named(old, new, cause):
    (problem,) = problems(edited(old, new))
    assert cause in problem.cause


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("{env: SHOP_TOKEN}", "hunter2", "this secret is stored"),
        ('{succeeded: "true"}', "{succeeded: result.ok}", "no way to verify"),
        (RULE, "money.amount > 5", "start with `money != null &&`"),
        (RULE, 'action == "deploy" && args.region == "eu"', "only if an agent declares it"),
    ],
)
def test_what_is_legal_but_unwise_is_a_warning(old, new, cause):
    (warning,) = parse(edited(old, new)).warnings
    assert cause in warning.cause


@pytest.mark.parametrize(
    "when",
    [
        RULE,
        'action != "refund" && has(args.amount) && args.amount > 1.5',
        'action == "refund" || has(args.to) && args.to.endsWith("@example.com")',
        'money != null && string(money.amount) == "1" && run.metadata.anything == 1',
        'action == "charges" && args.anything',
    ],
)
def test_a_sound_rule_raises_no_alarm(when):
    assert parse(edited(RULE, when) + "declared_actions: [charges]\n").warnings == ()


def test_no_misplaced_value_crashes_the_parser():
    chance = random.Random(7)
    oddities = [None, True, -1, 1.5, "", "x", "${", [], [[]], [{}], {}, {"env": 1}, {"x": {}}]

    def places(value):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            if isinstance(value[key], dict | list):
                yield from places(value[key])

    original = json.dumps(Document(SHOP, "f").data)
    refused = 0
    for _ in range(100):
        data = json.loads(original)
        for holder, key in chance.sample(list(places(data)), 2):
            holder[key] = chance.choice(oddities)
        try:
            parse(json.dumps(data))
        except CatalogError:
            refused += 1
    assert refused > 80


def test_follows_on_a_compensable_action_earns_a_warning():
    text = edited("    effect: compensable", "    follows: [refund]\n    effect: compensable")
    assert any("follows has no effect" in warning.cause for warning in parse(text).warnings)
