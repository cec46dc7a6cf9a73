"""The sidebar. A new page is one more line in `NAVIGATION`."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter

from approvals.saga.actors import Ability, Actor
from approvals.saga.vocabulary import Role
from approvals.selectors.batches.cards import entries
from approvals.selectors.counts import Capped
from approvals.selectors.operations.installation import Glance, has_agents
from approvals.selectors.runs import lists

MAX_COUNTED = 99


@dataclass(frozen=True)
class Destination:
    label: str
    url_name: str  # every address that starts with this one counts as being here
    icon: str
    needs: Ability = Ability.READ
    count: Callable[[Actor, Glance], Capped] | None = None
    in_use: Callable[[Glance], bool] = lambda _: True  # If not, another page should link to it.


def _approvals_waiting(person: Actor, glance: Glance) -> Capped:
    waiting = lists.approvals(person, mine=person.can(Ability.DECIDE))
    return entries(
        person, waiting, () if glance.sees_a_share else lists.APPROVAL_ORDER, MAX_COUNTED
    )


def own_pages(person: Actor) -> list[str]:
    """Those of all their roles, beginning with the one that they land on."""
    pages = (name for role, names in OWN_PAGES.items() if role in person.roles for name in names)
    return list(dict.fromkeys(pages))


def landing_of(person: Actor) -> str:
    return own_pages(person)[0] if has_agents() else "start"


NAVIGATION = [
    Destination("Get started", "start", "rocket", in_use=attrgetter("is_new")),
    Destination("Approvals", "approvals", "inbox", count=_approvals_waiting),
    Destination("Scheduled", "scheduled", "calendar-clock", in_use=attrgetter("has_scheduled")),
    Destination("Escalations", "escalations", "siren", count=lambda _, glance: glance.escalations),
    Destination("Work list", "work", "list-todo", count=lambda _, glance: glance.left_over),
    Destination("Your requests", "requests", "send", in_use=attrgetter("may_request")),
    Destination("Runs", "runs", "workflow"),
    Destination("Overview", "overview", "chart-column"),
    Destination("Where sagas break", "breaks", "unlink"),
    Destination("Observed calls", "observations", "eye", in_use=attrgetter("has_observations")),
    Destination("Books", "books", "scale", in_use=attrgetter("has_books")),
    Destination("Audit log", "audit", "scroll-text"),
    Destination("Catalog", "catalog", "book-open"),
    Destination("Pauses", "pauses", "circle-pause"),
    Destination("Rewinds", "rewinds", "rewind", in_use=attrgetter("has_rewinds")),
    Destination("Notifications", "notifications", "bell", in_use=attrgetter("notices")),
    Destination("People", "admin-people", "user", Ability.ADMINISTER),
    Destination(
        "Groups", "admin-groups", "users", Ability.ADMINISTER, in_use=attrgetter("has_groups")
    ),
    Destination("Agents and keys", "admin-agents", "key", Ability.ADMINISTER),
]

# What each role sees at once. The rest is folded under "More". Of several roles, the first leads.
OWN_PAGES = {
    Role.MANAGER: (
        *("overview", "approvals", "scheduled", "escalations", "work", "requests", "runs"),
        *("breaks", "books", "pauses", "rewinds"),
    ),
    Role.OPERATOR: ("approvals", "scheduled", "escalations", "work", "requests", "runs", "pauses"),
    Role.SUPPORT: ("work", "escalations", "scheduled", "requests", "runs", "pauses"),
    Role.ADMIN: ("catalog", "admin-people", "admin-groups", "admin-agents", "notifications"),
    Role.AUDITOR: ("audit", "runs", "books", "overview"),
    Role.VIEWER: ("overview", "runs"),
}
