"""The frame around every page: navigation, banners and who is signed in."""

from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from approvals import models
from approvals.saga.actors import Ability, Actor
from approvals.selectors import installation
from approvals.selectors.due import live_workers
from approvals.selectors.guards import active_pauses
from approvals.views.navigation import NAVIGATION, landing_of
from approvals.views.pages import page
from approvals.views.polling import quiet
from approvals.views.sessions import actor_of, is_poll


class Shell:
    """`shell` in every template. Nothing is queried until a template asks."""

    def __init__(self, request: HttpRequest) -> None:
        self._request = request
        self.is_poll = is_poll(request)

    @cached_property
    def person(self) -> Actor | None:
        return actor_of(self._request)

    @cached_property
    def can(self) -> dict[str, bool]:
        """As in `{% if shell.can.decide %}`."""
        return {ability: bool(self.person and self.person.can(ability)) for ability in Ability}

    @cached_property
    def navigation(self) -> list[dict[str, Any]]:
        person = self.person
        return [
            {
                **vars(place),
                "url": (url := reverse(place.url_name)),
                "current": f"{self._request.path}/".startswith(f"{url}/"),
                "count": place.count(person) if place.count else None,
            }
            for place in NAVIGATION
            if person and person.can(place.needs) and place.shown_while()
        ]

    @cached_property
    def pauses(self) -> list[models.Pause]:
        return active_pauses()

    @cached_property
    def has_runs(self) -> bool:
        return installation.has_runs()

    @cached_property
    def has_worker(self) -> bool:
        return bool(live_workers())


def context(request: HttpRequest) -> dict[str, Shell]:
    return {"shell": Shell(request)}


@page
def home(request: HttpRequest, person: Actor) -> HttpResponse:
    return redirect(landing_of(person))


@page
@quiet
def pulse(request: HttpRequest, person: Actor) -> HttpResponse:
    """What a page polls when it has nothing of its own to refresh."""
    return render(request, "shell/pulse.html")
