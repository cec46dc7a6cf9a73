"""An agent's steps in the order of their latest change."""

from approvals import models
from approvals.engine.feed import number_changed_steps
from approvals.saga.actors import Actor
from approvals.selectors.paging import Page, bad_cursor


def feed_read(agent: Actor, cursor: str | None, limit: int, status: str = "") -> Page[models.Step]:
    """`next` is never null: it is where to go on from, tomorrow too."""
    agent.require_agent()
    if cursor and not (cursor.isascii() and cursor.isdecimal() and len(cursor) < 19):
        raise bad_cursor()
    after = int(cursor or 0)
    steps = models.Step.objects.filter(agent=agent.name, feed_position__gt=after)
    steps = steps.filter(status=status) if status else steps
    while True:
        length, more = number_changed_steps(agent.name)
        page = steps.filter(feed_position__lte=length).select_related("run")
        items = list(page.order_by("feed_position")[:limit])
        if len(items) == limit:
            return Page(items, str(items[-1].feed_position))
        if not more:
            return Page(items, str(max(length, after)))
