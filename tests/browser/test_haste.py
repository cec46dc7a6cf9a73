"""A hasty operator on a slow line, beside a colleague: each decision is the one that was on screen.

The seed fixes the moves, but not their timing, and what is asserted holds for any timing. For a
longer search: HASTY_MOVES=2000 HASTY_SEED=7 bin/test tests/browser/test_haste.py
"""

import json
import os
from collections import Counter
from contextlib import suppress
from itertools import count, islice
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import Error

from approvals import models
from approvals.saga.money import format_money
from approvals.views.deciding import queue
from tests.browser.line import Line
from tests.support.catalogs import charge

MOVES = int(os.environ.get("HASTY_MOVES", "15"))
SEED = int(os.environ.get("HASTY_SEED", "1"))
# It goes on beyond MOVES until each way of deciding has worked, which takes far fewer than these.
MAX_FURTHER_MOVES = 100
GESTURES = {"approve": ("Alt+Enter", "click Approve"), "reject": ("Control+Enter", "click Reject")}
REASONS = ("duplicate of 8014", "a joke, ask Jack", "Wrong card", "already paid\n", "bad tax rate")
DECIDABLE = "#decision [name=decision]:enabled"
CENTRE = """([selector, share]) => {
    const all = [...document.querySelectorAll(selector)], one = all[Math.floor(share * all.length)];
    one?.scrollIntoView({ block: "nearest" });
    const box = one?.getBoundingClientRect();
    return box?.width ? [box.x + box.width / 2, box.y + box.height / 2] : null;
}"""


class Operator:
    """Keys and clicks go to whatever is there. Only `glance` ever waits for a page."""

    def __init__(self, page, url, random, others):
        self.page, self.url, self.random, self.others = page, url, random, others
        self.keys = page.keyboard
        self.ways = {
            ("approve", "alone"): self.approve,
            ("reject", "alone"): self.reject,
            ("approve", "in bulk"): self.decide_the_ticked,
        }

    def moves(self):
        """Each kind in turn, in an order that is shuffled anew every time."""
        kinds = [*self.ways.values(), self.reject, self.click_a_decision, self.type_astray]
        kinds += [self.look_elsewhere, self.type_astray]
        while True:
            yield from self.random.sample(kinds, len(kinds))

    def make(self, move):
        self.others.act()
        # A page may go while it is being asked where something is.
        with suppress(Error):
            if not self.page.url.startswith(f"{self.url}/approvals") or self.sees(".form-page"):
                self.page.goto(f"{self.url}/approvals", wait_until="commit")
                self.glance("[data-row]")
            move()

    def reject(self):
        self.wander()
        self.keys.press("r")
        self.keys.type(self.random.choice(REASONS), delay=self.random.choice((0, 40)))
        self.send("Control+Enter")

    def approve(self):
        self.wander()
        self.keys.press("a")
        self.send("Alt+Enter")

    def type_astray(self):
        """A reason, without the key that should have come before it."""
        self.wander()
        self.glance(DECIDABLE)
        self.keys.type(self.random.choice(REASONS))
        self.send("Control+Enter")

    def send(self, keys):
        if self.random.random() < 0.7:
            self.glance(DECIDABLE)
        self.keys.press(keys)
        self.page.wait_for_timeout(self.random.choice((0, 200, 600)))

    def click_a_decision(self):
        self.click("[data-row]")
        self.page.wait_for_timeout(self.random.choice((0, 900)))
        for _ in range(self.random.randint(1, 2)):
            self.click("#decision [name=decision]")

    def wander(self):
        self.keys.press("Escape")
        for key in self.random.choices("jjjkx", k=self.random.randint(0, 3)):
            self.keys.press(key)

    def tick(self):
        self.glance("[name=items]")
        self.click("[name=items]")
        self.click("[name=items]:enabled:not(:checked)")

    def decide_the_ticked(self):
        if self.random.random() < 0.5:
            self.look_elsewhere()
        else:
            self.tick()
        self.glance("[name=items]:checked")
        self.click("#selection [value=approve]")
        self.glance(".form-page")
        self.others.act()
        self.click(".form-page [name=decision]")
        self.glance(".form-page h1[data-announce]")

    def look_elsewhere(self):
        self.tick()
        self.wander()
        with self.page.expect_navigation(wait_until="commit", timeout=1500):
            if way := self.random.choice(("#step .breadcrumbs a", ".pager a", None)):
                self.click(way)
            else:
                self.keys.press("e")
        self.others.act("reject")
        with self.page.expect_navigation(wait_until="commit", timeout=1500):
            self.page.evaluate("history.back()")

    def click(self, selector):
        if place := self.page.evaluate(CENTRE, [selector, self.random.random()]):
            self.page.mouse.click(*place)

    def sees(self, selector):
        return self.page.locator(selector).count()

    def glance(self, selector):
        with suppress(Error):
            self.page.wait_for_selector(selector, timeout=1500)


class Others:
    """The agent that asks, and the colleague who decides and edits."""

    def __init__(self, site, random):
        self.site, self.random, self.orders, self.runs = site, random, count(8001), {}

    def act(self, deed=None):
        waiting = models.Step.objects.filter(status="needs_approval").order_by("requested_at")
        for _ in range(8 - waiting.count()):
            order = next(self.orders)
            self.runs[f"Charge order {order}"] = self.site.agent.start(charge(str(order), order))
        if not (first := list(waiting[: 1 if deed else 4])):
            return
        step = self.random.choice(first)
        run, seen = self.site.manager.on(self.runs[step.title]), {"revision": step.revision}
        deed = deed or self.random.choice(
            ("approve", "reject", "edit", "edit", None, None, None, None)
        )
        if deed == "edit":
            args = {**step.args, "amount": step.amount + 10000}
            run.do("edit", "charge", args=args, expect="any", **seen)
        elif deed:
            run.do("decision", "charge", decision=deed, note="Mine.", expect="any", **seen)


@pytest.fixture
def line(settings, monkeypatch):
    settings.MIDDLEWARE = ["tests.browser.line.middleware", *settings.MIDDLEWARE]
    monkeypatch.setattr(Line, "current", Line())
    return Line.current


def witnessed(context):
    stored = [one for site in context.storage_state()["origins"] for one in site["localStorage"]]
    return [json.loads(one["value"]) for one in stored if one["name"].startswith("witness")]


def judge(context, runs):
    """Fails for whatever went astray. Counts the decisions by the way that they were made."""
    decisions = list(models.Decision.objects.filter(by="olga", decision__in=GESTURES))
    notes, ways = witnessed(context), Counter()
    typed = {(one.get("title"), one["note"]) for one in notes if one["kind"] == "typed"}
    for decision in decisions:
        title, amount = decision.step.title, format_money(decision.args["amount"], "USD")
        sent = [one for one in notes if one["kind"] == "sent" and one["title"] == title]
        meant = [
            one
            for one in sent
            if one["amount"] == amount
            and one["gesture"] in GESTURES[decision.decision]
            and one.get("row", title) == title
            and one.get("ticked", True)
            and (not one.get("note") or (title, one["note"]) in typed)
        ]
        assert meant, f"{decision.decision} {title}, {amount}, but the screen showed {sent}"
        ways[decision.decision, "in bulk" if "ticked" in meant[0] else "alone"] += 1
    for one in notes:
        assert one["kind"] != "stray tick", f"{one['title']} was ticked by nobody"
        if one["kind"] == "edit" and "row" in one:
            assert runs[one["row"]].id in one["href"], f"Edit did not open {one['row']}"
    return ways


def test_every_decision_in_the_record_is_the_one_that_was_on_screen(
    line, served, visit, monkeypatch
):
    monkeypatch.setattr(queue, "ROWS_PER_PAGE", 5)
    others = Others(served, Random(SEED))
    others.act()
    page = visit("olga", f"{served.url}/approvals")
    page.add_init_script(path=Path(__file__).with_name("witness.js"))
    page.reload()
    operator = Operator(page, served.url, Random(SEED), others)
    line.random, line.most_seconds, line.share_of_panes_lost = Random(SEED), 0.5, 0.1
    try:
        for move in islice(operator.moves(), MOVES):
            operator.make(move)
        for _ in range(MAX_FURTHER_MOVES):
            if not (untried := sorted(operator.ways.keys() - judge(page.context, others.runs))):
                break
            operator.make(operator.ways[untried[0]])
    finally:
        page.close()
        line.drain()
    ways = judge(page.context, others.runs)
    assert ways.keys() >= operator.ways.keys()
    print(f"Decided: {dict(ways)}")
