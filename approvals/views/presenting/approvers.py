"""Who has approved a step, whose turn it is, and who comes next."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from approvals.saga import rights
from approvals.saga.actors import Actor, signature
from approvals.saga.state import Hold, Step
from approvals.selectors.access.callers import deciders


@dataclass(frozen=True)
class Need:
    hold: Hold
    missing: int
    approved_by: list[str]
    candidates: list[str]
    lacks_people: bool
    hand_over_at: datetime | None

    @property
    def given(self) -> int:
        return self.hold.count - self.missing


class Approvers:
    def __init__(self, step: Step, requested_by: str) -> None:
        self._step, self._requested_by, self._people = step, requested_by, deciders()

    @cached_property
    def needs(self) -> list[Need]:
        """Stages come first, since another rule may wait for them."""
        holds = sorted(rights.deciding_holds(self._step.holds), key=lambda hold: not hold.stage)
        return [self._need(hold) for hold in holds]

    @property
    def has_stages(self) -> bool:
        return any(hold.stage for hold in self._step.holds)

    @cached_property
    def share_too_many(self) -> bool:
        """Each need could be met, but not all of them."""
        step = self._step
        return not any(need.lacks_people for need in self.needs) and rights.lacks_approvers(
            step.holds, step.votes, self._requested_by, self._people
        )

    def is_needed_later(self, person: Actor) -> bool:
        return rights.is_needed_later(person, self._step, self._requested_by, self._people)

    def _need(self, hold: Hold) -> Need:
        step, asker = self._step, self._requested_by
        able = rights.possible_approvers(hold, step.votes, asker, self._people)
        return Need(
            hold,
            rights.approvals_missing(hold, step.votes),
            [vote.signature for vote in step.votes if rights.counts_for(vote, hold)],
            sorted(self._as_candidate(person, hold) for person in able),
            rights.lacks_approvers([hold], step.votes, asker, able),
            hold.hand_over_at(step.requested_at),
        )

    def _as_candidate(self, person: Actor, hold: Hold) -> str:
        name = rights.names_for(person, hold, self._step.votes)[0]
        named = signature(person.name, "" if name == person.name else name)
        return f"{named} (away)" if person.stand_in else named
