"""An installation in the middle of a working day, with a run in every telling state."""

from types import SimpleNamespace

from approvals.services.operations.heartbeats import heartbeat_leave
from tests.support.catalogs import charge, email, payout, refund, ship, ticket

LARGE = {
    "name": "large-payment",
    "description": "Payments of 1,000 or more need two people from finance.",
    "when": "money != null && money.amount >= 100000",
    "then": "ask",
    "approvers": {"group": "finance", "count": 2},
    "expires": "4h",
    "hand_over": {"after": "2h", "group": "directors"},
}
ORDER = {"path": "/orders/${args.order_id}"}
CATALOG = {
    "rules": [LARGE],
    "charge_card": {
        "description": "Takes payment for one order.",
        "links": {"charge_id": "https://shop.example.com/charges/${identifiers.charge_id}"},
    },
    "refund_order": {
        "context": [{"name": "Order", **ORDER, "facts": {"Status": "result.status"}}],
        "preview": ORDER,
    },
}
TRICKY_BODY = (
    "Dear customer,\n\n<script>document.title = 'ran'</script><b>Pay\u200b now</b> at "
    "\u202emoc.elpmaxe\u202c\n"
    + "x" * 300
    + "\n"
    + "A line of the letter, and more. " * 640
    + "END."
)


def tricky_email():
    copies = [f"person{number}@example.com" for number in range(39)]
    return email("77", args={"cc": copies, "bcc": ["spy@example.com"], "body": TRICKY_BODY})


def busy_day(site, shop):
    site.apply(**CATALOG)
    site.add_person("fay", "operator", groups=["finance"])
    site.add_person("finn", "operator", groups=["finance"])
    day = SimpleNamespace()

    def start(name, title, *steps, approve=(), **body):
        run = site.agent.start(*steps, title=title, **body)
        site.approve(run, *approve)
        setattr(day, name, run)
        return run

    def order(number, amount=8400):
        return charge(number, amount), ship(number), email(number)

    def fulfil(number):
        return {"task": "fulfil_order", "input": {"order_id": number}}

    both = ("charge", "email")
    start("completed", "Fulfil order 1001", *order("1001"), approve=both, **fulfil("1001"))
    shop.faults.decline("POST /shipments")
    start("undone", "Fulfil order 1002", *order("1002", 12950), approve=["charge"])
    shop.faults.drop("POST /payouts")
    start("unknown", "Pay the supplier", payout("1003", 42000), email("1003"), approve=["payout"])
    shop.faults.fail_notification()
    start("partial", "Damaged parcel, order 1004", ticket("1004"))
    shop.faults.decline("POST /shipments")
    shop.faults.decline("POST /refunds")
    start("undo_failed", "Fulfil order 1005", *order("1005", 5600), approve=["charge"])
    limited = {"budget": {"steps": 1, "spend": {"USD": 10000}}, **fulfil("1006")}
    start("budget", "Fulfil order 1006", *order("1006"), approve=["charge"], **limited)
    start("question", "Return of order 1007").do(
        "escalate", reason="It came back used. Refund it anyway?", options=["In full", "Half"]
    )
    closed = start("marked", "Fulfil order 1008", *order("1008"), approve=["charge"])
    site.operator.on(closed).do("mark-done", note="The customer picked it up at the counter.")
    rolled = start("remaining", "Fulfil order 1009", *order("1009"), approve=both)
    site.support.on(rolled).do("compensate", note="Cancelled on the phone.")
    site.support.on(rolled).do("notes", note="She knows that the receipt is void.")
    site.wait("12m")

    why = "The parcel arrived damaged, and the customer sent photos."
    start("large", "Fulfil order 1010", *order("1010", 249900), requested_by="ada@example.com")
    start("refund", "Refund for ticket 881", refund("1001", 4200, note="Damaged", reason=why))
    start("mail", "Fulfil order 1011", *order("1011", 1999), approve=["charge"])
    start("duplicate", "Fulfil order 1001 again", charge("1001"))
    start("euros", "Fulfil order 1012", charge("1012", 6450, currency="EUR"))
    start("tricky", "Newsletter", tricky_email())
    heartbeat_leave("here", 4)
    return day
