"""A catalog for the sample shop, which each test bends to its needs."""

from copy import deepcopy

KEYS = {"header": "Idempotency-Key", "window": "24h"}
TEXT, AMOUNT = {"type": "string"}, {"type": "integer", "minimum": 1}
MONEY = {"amount": "args.amount", "currency": "args.currency"}


def schema(optional=(), **properties):
    required = [name for name in properties if name not in optional]
    return {"type": "object", "required": required, "properties": properties}


def at_shop(kind, identifier, success, args, path=None, **more):
    """An action that creates one of the shop's records, with keys, verify and lookup."""
    body = {name: f"${{args.{name}}}" for name in args["properties"]}
    return {
        "connection": "shop",
        "effect": "compensable" if "undo" in more else "irreversible",
        "args": args,
        "identity": args["required"][:1],
        "request": {
            "method": "POST",
            "path": path or f"/{kind}",
            "json": {**body, "ref": "${idempotency_key}"},
        },
        "idempotency": KEYS,
        "identifiers": {identifier: "result.id"},
        "business_status": "result.status",
        "error": "result.error.message",
        "outcome": {
            "succeeded": success,
            "failed": 'result.status == "declined"',
        },
        "verify": {"path": f"/{kind}/${{identifiers.{identifier}}}", "every": "100ms"},
        "lookup": {
            "path": f"/{kind}",
            "query": {"ref": "${idempotency_key}"},
            "select": "body.data[0]",
        },
        "callback": {"match": {identifier: "result.id"}},
        "retry": {"backoff": "50ms"},
        **more,
    }


def undo(action, identifier):
    return {"action": action, "args": {identifier: f"${{identifiers.{identifier}}}"}}


PAYMENT = schema(["note"], order_id=TEXT, amount=AMOUNT, currency=TEXT, note=TEXT)
ACTIONS = {
    "charge_card": at_shop(
        "charges",
        "charge_id",
        'result.status == "settled"',
        PAYMENT,
        title="Charge order ${args.order_id}",
        money=MONEY,
        free_text=["note"],
        undo=undo("refund_card", "charge_id"),
    ),
    "refund_card": at_shop(
        "refunds", "refund_id", 'result.status == "refunded"', schema(charge_id=TEXT)
    ),
    "refund_order": at_shop(
        "refunds",
        "refund_id",
        'result.status == "refunded"',
        PAYMENT,
        title="Refund order ${args.order_id}",
        money=MONEY,
        free_text=["note"],
    ),
    "ship": at_shop(
        "shipments",
        "shipment_id",
        'result.status in ["shipped", "cancelled"]',
        schema(["charge_id"], order_id=TEXT, charge_id=TEXT),
        title="Ship order ${args.order_id}",
        undo=undo("cancel_shipment", "shipment_id"),
    ),
    "cancel_shipment": at_shop(
        "cancellations",
        "cancellation_id",
        'result.status == "cancelled"',
        schema(shipment_id=TEXT),
        "/shipments/${args.shipment_id}/cancel",
    ),
    "pay_out": at_shop(
        "payouts",
        "payout_id",
        'result.status == "paid"',
        PAYMENT,
        title="Pay out order ${args.order_id}",
        money=MONEY,
        free_text=["note"],
        idempotency=None,
    ),
    "open_ticket": at_shop(
        "tickets",
        "ticket_id",
        "",
        schema(order_id=TEXT),
        approval="not_required",
        outcome={"partial": "!result.notified", "succeeded": "result.notified"},
        done='["ticket"]',
        not_done='["notification"]',
        complete=undo("notify_customer", "ticket_id"),
    ),
    "notify_customer": at_shop(
        "notifications",
        "notification_id",
        'result.status == "sent"',
        schema(ticket_id=TEXT),
        "/tickets/${args.ticket_id}/notify",
        approval="not_required",
    ),
    "send_email": {
        "title": "Email about order ${args.order_id}",
        "effect": "irreversible",
        "follows": ["charge_card", "refund_card", "refund_order"],
        "args": schema(
            ["cc", "bcc"],
            order_id=TEXT,
            to={"type": "string", "format": "email"},
            cc={"type": "array", "items": {"type": "string", "format": "email"}},
            bcc={"type": "array", "items": {"type": "string", "format": "email"}},
            subject=TEXT,
            body=TEXT,
        ),
        "identity": ["order_id"],
        "free_text": ["subject", "body"],
        "connection": "mail",
        "message": {
            **{name: f"${{args.{name}}}" for name in ("to", "cc", "bcc", "subject")},
            "text": "${args.body}",
        },
        "retry": {"backoff": "50ms"},
    },
    "print_label": {
        "effect": "irreversible",
        "executor": "agent",
        "args": schema(order_id=TEXT),
        "identity": ["order_id"],
        "lease": "30s",
        "claim_within": "1h",
    },
}

BLIND = {"lookup": None, "verify": None, "callback": None}
ALLOW_ALL = {"name": "routine", "then": "allow"}


def shop_catalog(shop, **changes):
    """`changes` are merged in: None removes a key, and an action's name stands for its keys."""
    catalog = {
        "version": 1,
        "connections": {
            "shop": {
                "type": "http",
                "base_url": shop.url,
                "auth": {"bearer": {"env": "SHOP_TOKEN"}},
                "timeout": "10s",
                "callback_secret": {"env": "SHOP_CALLBACK_SECRET"},
            },
            "mail": {
                "type": "smtp",
                "host": "127.0.0.1",
                "port": shop.smtp_port,
                "tls": "none",
                "from": "shop@example.com",
                "timeout": "10s",
            },
        },
        "actions": deepcopy(ACTIONS),
        "tasks": {
            "fulfil_order": {
                "done": [
                    {
                        "name": "Order has shipped",
                        "connection": "shop",
                        "path": "/orders/${input.order_id}",
                        "expect": 'result.status == "shipped"',
                    }
                ]
            }
        },
    }
    actions = {name: changes.pop(name) for name in list(changes) if name in ACTIONS}
    return _merged(_merged(catalog, {"actions": actions}), changes)


def _merged(base, changes):
    merged = dict(base)
    for name, value in changes.items():
        both = isinstance(value, dict) and isinstance(base.get(name), dict)
        merged[name] = _merged(base[name], value) if both else value
    return {name: value for name, value in merged.items() if value is not None}


def step(action, key, args, more):
    return {"action": action, "key": key, "args": args, **more}


def _payment(action, default_key):
    def make(order="1042", amount=8400, *, key=default_key, currency="USD", note=None, **more):
        args = {"order_id": order, "amount": amount, "currency": currency}
        return step(action, key, args | ({"note": note} if note else {}), more)

    return make


def _about_order(action, default_key):
    def make(order="1042", *, key=default_key, args=None, **more):
        return step(action, key, {"order_id": order, **(args or {})}, more)

    return make


charge = _payment("charge_card", "charge")
refund = _payment("refund_order", "refund")
payout = _payment("pay_out", "payout")
ship = _about_order("ship", "ship")
ticket = _about_order("open_ticket", "ticket")
label = _about_order("print_label", "label")


def email(order="1042", *, key="email", args=None, **more):
    message = {"to": "ada@example.com", "subject": "Your receipt", "body": "Thank you."}
    return step("send_email", key, {"order_id": order, **message, **(args or {})}, more)
