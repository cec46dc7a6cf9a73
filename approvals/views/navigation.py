"""The sidebar. A new page is one more line in `NAVIGATION`."""

from collections.abc import Callable
from dataclasses import dataclass

from approvals.saga.actors import Ability, Actor
from approvals.selectors import lists


@dataclass(frozen=True)
class Destination:
    label: str
    url_name: str  # every address that starts with this one counts as being here
    icon: str
    section: str = ""  # neighbours with the same section get one heading
    needs: Ability = Ability.READ
    count: Callable[[Actor], int] | None = None


def _approvals_waiting(person: Actor) -> int:
    return lists.approvals(person, mine=person.can(Ability.DECIDE)).count()


def _open_escalations(person: Actor) -> int:
    return lists.escalations(person).count()


NAVIGATION = [
    Destination("Approvals", "approvals", "inbox", count=_approvals_waiting),
    Destination("Escalations", "escalations", "siren", count=_open_escalations),
    Destination("Runs", "runs", "workflow"),
    Destination("Pauses", "pauses", "circle-pause", section="Control"),
    Destination("Notifications", "notifications", "bell", section="Control"),
]
