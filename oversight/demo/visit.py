"""The demo for a visitor: tell the stories once, say where to look, keep the agents going."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from oversight.demo import cast
from oversight.demo.people import Person, Refused
from oversight.demo.player import player_for
from oversight.demo.site import Demo

logger = logging.getLogger(__name__)

BOOKS, BOOKS_LAG_SECONDS = ("shop_charges", "shop_refunds"), 2  # as in the catalog

WELCOME = """
The demo is ready at {url}

Sign in with one of these sample accounts:

{accounts}

Things to try
  1. As {operator}, approve the $129.00 charge for order 1042, and then its receipt.
  2. See one charge and one email in the shop's own books: {shop_url}
  3. The refund for order 1044 is too large. Edit it, then approve it.
  4. The reply to payout PO-314 was lost. Find the payout in the books, and resolve the step.
  5. Compensate the run for order 1073: the parcel is called back and the card refunded.
  6. Payout PO-311 needs two people: {operator} and {manager}.
  7. As {manager}, see the overview. Its history is sample data.
  8. In the audit log, ask for last quarter's refunds over $500, and who approved them.
  9. Under Books, find the two refunds that an agent made without asking.

For an agent of your own
  export OVERSIGHT_URL={url}
  export OVERSIGHT_KEY={key}

{data} {folder}
Ctrl-C stops the demo. Start it with --fresh to begin again from nothing.
"""


async def host_visitor(demo: Demo, say: Callable[[str], None]) -> None:
    """Runs until it is cancelled."""
    async with player_for(demo) as player:
        if demo.is_new:
            await player.play_openings()
            for story, failure in player.failures.items():
                logger.warning("The story “%s” did not go as planned. %s", story.title, failure)
            demo.folder.remember(demo.memory)
            demo.database.mark_shown()
        else:
            player.resume_scripts()
        say(welcome(demo))
        if demo.is_new:
            await _reconcile(Person(player.http, demo.memory.keys[cast.MANAGER.name]))
        await asyncio.Event().wait()


async def _reconcile(manager: Person) -> None:
    """The scheduled reconciliations came before the stories, and had nothing to compare."""
    await asyncio.sleep(BOOKS_LAG_SECONDS)
    for books in BOOKS:
        with suppress(Refused):  # The visitor may have applied another catalog.
            await manager.call("POST", "/reconciliations", {"books": books})


def welcome(demo: Demo) -> str:
    accounts = [("Name", "Password", "")]
    accounts += [(one.name, demo.memory.passwords[one.name], one.does) for one in cast.PEOPLE]
    return WELCOME.format(
        url=demo.url,
        accounts="\n".join(f"  {a:<16}{b:<17}{c}".rstrip() for a, b, c in accounts),
        operator=cast.OPERATOR.name,
        manager=cast.MANAGER.name,
        shop_url=demo.shop.url,
        key=demo.memory.keys[cast.VISITORS_AGENT],
        data="What you do is kept in" if demo.is_new else "Everything is as you left it, in",
        folder=demo.folder.path,
    )
