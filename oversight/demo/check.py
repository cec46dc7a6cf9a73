"""`oversight demo --check`: every story to its end, judged by the shop's books."""

import asyncio
import re
from collections.abc import Iterator
from dataclasses import dataclass

import httpx
from django.conf import settings

from oversight.demo import cast, ledger
from oversight.demo.player import player_for
from oversight.demo.shop import Shop
from oversight.demo.site import Demo
from oversight.demo.stories import STORIES, THEMES, Story

NOTIFICATION_SECONDS = 30


@dataclass(frozen=True)
class Outcome:
    title: str
    lines: list[str]
    problem: str


@dataclass(frozen=True)
class Performance:
    failures: dict[Story, str]
    others: list[Outcome]


async def perform(demo: Demo) -> Performance:
    async with player_for(demo) as player:
        await player.play_openings()
        for story in STORIES:
            if problem := ledger.disagreement(story.before, ledger.caused_by(story, demo.shop)):
                player.failures.setdefault(story, f"The books disagreed halfway. {problem}")
        # Before anyone decides, since a request that has been dealt with is not announced.
        notified = await _await_notifications(demo.shop)
        await player.play_endings()
        pages = await _fetch_pages(player.http, demo.shop)
        return Performance(player.failures, [notified, pages])


def judge(performance: Performance, shop: Shop) -> dict[str, list[Outcome]]:
    """By theme. Call it once the workers have stopped, so that no late effect is missed."""
    report = {
        theme: [_judge_story(story, performance, shop) for story in stories]
        for theme, stories in THEMES.items()
    }
    problem = ledger.disagreement([], ledger.unexplained(STORIES, shop))
    rest = Outcome("Nothing else is in the books or went to a customer", [], problem)
    return {**report, "Around the stories": [*performance.others, rest]}


def describe(report: dict[str, list[Outcome]]) -> Iterator[str]:
    for theme, outcomes in report.items():
        yield f"\n{theme}"
        for outcome in outcomes:
            yield f"  {'FAIL' if outcome.problem else 'ok':<6}{outcome.title}"
            yield from (f"        {line}" for line in (outcome.problem, *outcome.lines) if line)


def _judge_story(story: Story, performance: Performance, shop: Shop) -> Outcome:
    found = ledger.caused_by(story, shop)
    problem = performance.failures.get(story, "")
    if not problem and (difference := ledger.disagreement(story.after, found)):
        problem = f"The books disagree. {difference}"
    lines = ["" if problem else story.happens, f"Books: {', '.join(found) or 'nothing'}"]
    return Outcome(story.title, lines, problem)


async def _await_notifications(shop: Shop) -> Outcome:
    title = "The operator, support and the manager were notified by email"
    unnotified = {person.email for person in cast.PEOPLE}
    try:
        async with asyncio.timeout(NOTIFICATION_SECONDS):
            while unnotified := unnotified.difference(*(one["recipients"] for one in shop.mailbox)):
                await asyncio.sleep(0.1)
    except TimeoutError:
        return Outcome(title, [], f"Nothing reached {', '.join(sorted(unnotified))}.")
    return Outcome(title, [], "")


async def _fetch_pages(http: httpx.AsyncClient, shop: Shop) -> Outcome:
    title = "The sign-in page, its static files and the shop's page are served"
    try:
        page = (await http.get("/", follow_redirects=True)).raise_for_status().text
        files = re.findall(rf'(?:href|src)="({re.escape(settings.STATIC_URL)}[^"]+)"', page)
        for url in (*files, shop.url):
            (await http.get(url)).raise_for_status()
    except httpx.HTTPError as error:
        return Outcome(title, [], str(error).partition("\n")[0] or repr(error))
    is_whole = files and 'type="password"' in page
    return Outcome(title, [], "" if is_whole else "The sign-in page lacks its form or its styles.")
