"""The frame around every page: navigation, banners and who is signed in."""

from functools import cache, cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from approvals import models
from approvals.saga.actors import SYSTEM, Ability, Actor
from approvals.selectors.gate.other_runs import active_pauses
from approvals.selectors.operations import installation
from approvals.views.frame import navigation
from approvals.views.frame.pages import page
from approvals.views.frame.polling import quiet
from approvals.views.frame.sessions import actor_of, is_poll

_address_of = cache(reverse)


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
                "url": (url := _address_of(place.url_name)),
                "current": f"{self._request.path}/".startswith(f"{url}/"),
                "count": place.count(person, self.glance) if place.count else None,
            }
            for place in navigation.NAVIGATION
            if person and person.can(place.needs) and place.shown_while(self.glance)
        ]

    @cached_property
    def pauses(self) -> list[models.Pause]:
        return active_pauses() if self.glance.has_pauses else []

    @cached_property
    def glance(self) -> installation.Glance:
        return installation.glance(self.person or SYSTEM, navigation.MAX_COUNTED)


def context(request: HttpRequest) -> dict[str, Shell]:
    return {"shell": Shell(request)}


@page
def home(request: HttpRequest, person: Actor) -> HttpResponse:
    return redirect(navigation.landing_of(person))


@page
@quiet
def pulse(request: HttpRequest, person: Actor) -> HttpResponse:
    """What a page polls when it has nothing of its own to refresh."""
    return render(request, "shell/pulse.html")
