"""What a recording holds beyond the runs that version 1's has. Each run's key names its story."""

from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from approvals import models
from approvals.engine import totals
from approvals.selectors.catalogs import current_catalog
from approvals.selectors.slack.apps import apps_in
from approvals.services.books.starting import reconciliation_start
from approvals.services.operations.chores import chore_do_if_due
from approvals.workers.couriers import deliver_one
from approvals.workers.slack.answering import answer
from tests.access.helpers import user
from tests.approvers.helpers import away, staged
from tests.batches.helpers import decide
from tests.books import helpers as books
from tests.evidence.helpers import WITH_FILES, upload
from tests.notifications.channels import chat, mail
from tests.pages.visitors import Visitor
from tests.rewinds import helpers as rewinds
from tests.slack.office import path_of
from tests.slack.stand_in import click
from tests.statements.files import COLUMNS, HEADINGS
from tests.support.catalogs import (
    ACTIONS,
    BLIND,
    TEXT,
    charge,
    email,
    payout,
    refund,
    schema,
    step,
)
from tests.support.commands import oversight
from tests.things.catalogs import address, with_things

RULES = [
    {"name": "expiring", "when": 'run.key == "expired"', "then": "ask", "expires": "1m"},
    {
        "name": "two",
        "when": "has(args.amount) && args.amount >= 100000",
        "then": "ask",
        "approvers": {"count": 2},
    },
    {
        "name": "routine",
        "when": 'agent in ["clerk", "rogue", "person:sam", "person:fay"]',
        "then": "allow",
    },
    {
        "name": "daily",
        "when": 'agent == "clerk" && action == "pay_out" && recent.day.amount > 5000',
        "then": "ask",
    },
    {"name": "undos", "when": 'is_undo && run.key == "rewinding"', "then": "ask"},
    staged("leads", "finance", when='run.key == "staged"'),
]
DEPOT = {
    "type": "http",
    "base_url": {"env": "DEPOT_URL"},
    "auth": {"bearer": {"env": "SHOP_TOKEN"}},
    "outage": "1h",
}


def click_in_slack(payload):
    (app,) = apps_in(current_catalog())[0].values()
    answer(app, payload, lambda _: None)


class Company:
    def __init__(self, site, slack):
        self.site, self.shop, self.slack = site, site.shop, slack
        self.handed_out = {}  # what people, agents and providers would still have
        self.clerk, self.rogue = site.add_agent("clerk", may_declare=True), site.add_agent("rogue")
        self.treasurer = site.add_agent("treasurer", team="finance")
        self.helper = site.add_agent("helper")
        self.fay = site.add_person("fay", "manager", "support", groups=["finance"])
        self.lee = site.add_person("lee", "operator", groups=["leads"])
        self.auditor = site.add_person("ida", "auditor", "manager")
        self.callers = [
            *(site.agent, site.operator, site.support, site.manager),
            *(self.clerk, self.rogue, self.treasurer, self.fay, self.lee, self.auditor),
            *(site.add_person("nina", "operator"), site.add_person("vic", "viewer")),
        ]
        self._apply(payouts_by=["order_id"])

    def _apply(self, payouts_by):
        self.site.apply(
            **with_things(
                rules=RULES,
                pay_out=BLIND | {"identity": payouts_by},
                charge_card={"sensitive": ["note"]},
                refund_order={"requesters": {"role": "support"}},
                send_email=WITH_FILES,
                ship_from_depot=ACTIONS["ship"] | {"connection": "depot", "callback": None},
            ),
            connections={"depot": DEPOT, "chat": self.slack.connection()},
            books={"charges": books.CHARGES | {"columns": COLUMNS}},
            notify=[
                mail("escalation.opened", {"role": "manager"}),
                chat(agent="helper"),
                chat(agent="helper", after="4h"),
            ],
        )

    def _done(self, agent, key, *steps, **body):
        run = agent.start(*steps, key=key, **body)
        self.site.work()
        return run

    def make_history(self):
        self._pay_under_two_identities()
        self._touch_things()
        self._observe()
        self._rewind()
        books.behind_our_back(self.shop, order_id="stray")
        books.reconciled(self.site)
        assert [one["kind"] for one in books.open_items(self.site)] == ["unrecorded"]
        self._exported = [
            f"{one['id']},{one['amount'] / 100:.2f},USD,{one['status']}"
            for one in self.shop.effects("charges")
        ]

    def _pay_under_two_identities(self):
        """One payout is in the running totals, and the other only noted for them."""
        self._done(self.clerk, "old_identity", payout("old_identity", 2000))
        chore_do_if_due("add up what was sent", totals.fold_changes, timedelta(seconds=2))
        self._apply(payouts_by=["order_id", "currency"])
        self._done(self.clerk, "new_identity", payout("new_identity", 2000))

    def _touch_things(self):
        order = self._done(self.clerk, "offset", charge("offset"))
        callback = self.shop.callback(order.step("charge")["identifiers"]["charge_id"])
        self.site.request("POST", "/api/v1/callbacks/shop", callback.body, callback.headers)
        self._request(self.site.support, "requested", "offset")
        self.site.work()
        self._done(self.clerk, "first_address", address("1 Old Lane"))
        self._done(self.clerk, "second_address", address("2 New Road"))

    def _request(self, person, key, order, **more):
        asked = refund(order, 2000) | {"key": key, "reason": "A chipped glass.", **more}
        person.post("/requests", **asked)
        self.handed_out.setdefault("requests", {})[person.name] = asked

    def _observe(self):
        call = {"id": "one", "action": "charge_card", "args": charge("observed")["args"]}
        report = {"observations": [call], "dropped": {"reporter": str(uuid4()), "count": 3}}
        self.clerk.post("/observations", **report)
        self.handed_out["observed"] = report

    def _rewind(self):
        """One step is undone, and the other's undo waits for approval."""
        for key in ("rewound", "rewinding"):
            self._done(self.rogue, key, charge(key))
        rewind = rewinds.rewind(self.site, agent="rogue")
        rewinds.work(self.site)
        assert rewind.standing == ("running", 1, 1, 0)

    def leave_work_waiting(self):
        self._start_a_batch()
        self._ask_people()
        self._link_slack()
        self._pause()
        later = timezone.now() + timedelta(minutes=5)
        self._done(self.clerk, "scheduled", charge("scheduled", not_before=later.isoformat()))
        declaration = {"args": schema(room=TEXT), "identity": ["room"], "repeat": "ask"}
        self.clerk.call("PUT", "/actions/book_room", declaration)
        self._done(self.clerk, "declared", step("book_room", "book", {"room": "Blue"}, {}))

    def _start_a_batch(self):
        """Its items have succeeded, failed, wait, and are left out by one reviewer."""
        keys = ("paid", "declined", "waiting", "left_out")
        steps = [charge(f"batch_{key}", 1000, key=key) for key in keys]
        batch = self._done(self.treasurer, "batch", *steps, batch=True)
        self.shop.faults.decline("POST /charges", order_id="batch_declined")
        decide(self.fay, batch, **{"except": keys[2:]})
        self.site.work()
        left_out = models.Step.objects.get(key="left_out")
        Visitor("fay").client.post(f"{batch.path}/leave-out", {"leave_out": left_out.id})
        assert batch.read()["batch"]["open_items"] == 1

    def _ask_people(self):
        agent = self.site.agent
        self.lee.on(self._done(agent, "staged", charge("staged"))).approve("charge")
        away("fay", "nina")

        secret = charge("sensitive", note="first-secret")
        run = self._done(agent, "sensitive", secret, title="From first-secret to second-secret")
        edited = secret["args"] | {"note": "second-secret"}
        self.site.operator.on(run).do("edit", "charge", args=edited, revision=1)

        run = agent.start(key="evidence", task="steps_verified")
        file = upload(run, content=bytes(range(256)))["id"]
        evidence = [{"title": "Invoice", "file": file}, {"title": "Ticket", "text": "Send it."}]
        run.add(email("evidence", args={"files": [file]}, evidence=evidence))

        form = schema(boxes={"type": "integer"})
        run = agent.start(key="form", task="steps_verified")
        run.do("escalate", reason="How many boxes?", schema=form, group="leads", key="boxes")

        invitation = oversight("user", "link", "vic").output.split()
        self.handed_out["sign_in_link"] = path_of(next(one for one in invitation if "://" in one))

    def _link_slack(self):
        """Olga has linked her account, and Nina has been offered to."""
        self._done(self.helper, "slack", charge("slack"))
        assert deliver_one("chat")
        (card,) = self.slack.messages
        for name in ("olga", "nina"):
            click_in_slack(click(card, name))
        to_olga, to_nina = (path_of(one.link) for one in self.slack.private)
        olga = Visitor("olga")
        olga.send(olga.get(to_olga).form())
        self.handed_out |= {"slack_click": click(card, "olga"), "slack_offer": to_nina}

    def _pause(self):
        self._request(self.fay, "paused", "paused", team="finance")
        self.fay.post("/pauses", agent="person:fay", team="finance", note="Until it is checked.")
        self._done(
            self.clerk, "outage", step("ship_from_depot", "ship", {"order_id": "outage"}, {})
        )
        self.site.wait("20s")

    def leave_reconciliations_under_way(self):
        """One has read a page of the listing, and the other not yet its file."""
        books.start(self.site)
        books.work(pieces=1)
        file = "\n".join([HEADINGS, *self._exported]).encode()
        reconciliation_start(user("mia").as_actor(), "charges", file=file, file_name="charges.csv")
