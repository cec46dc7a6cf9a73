"""The frame around every page: navigation, banners and who is signed in."""

from functools import cache, cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from approvals import models
from approvals.saga.actors import SYSTEM, Ability, Actor
from approvals.saga.errors import NotFound
from approvals.selectors.access.names import own_agent_names
from approvals.selectors.operations import installation
from approvals.selectors.pauses import pauses_in_force
from approvals.views.frame import navigation
from approvals.views.frame.pages import page, way_back
from approvals.views.frame.polling import quiet
from approvals.views.frame.sessions import TEAM, actor_of, is_poll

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
        """The person's own pages first. One that is not in use is listed while they are on it."""
        if not (person := self.person):
            return []
        own = ["start", *navigation.own_pages(person)]
        places = [
            {
                **vars(place),
                "url": _address_of(place.url_name),
                "current": self._is_at(place.url_name),
                "count": place.count(person, self.glance) if place.count else None,
                "is_own": place.url_name in own,
            }
            for place in navigation.NAVIGATION
            if person.can(place.needs)
            and (place.in_use(self.glance) or self._is_at(place.url_name))
        ]
        ranks = {name: rank for rank, name in enumerate(own)}
        return sorted(places, key=lambda place: ranks.get(place["url_name"], len(own)))

    @property
    def is_under_more(self) -> bool:
        return any(place["current"] and not place["is_own"] for place in self.navigation)

    def _is_at(self, url_name: str) -> bool:
        return f"{self._request.path}/".startswith(f"{_address_of(url_name)}/")

    @cached_property
    def pauses(self) -> list[models.Pause]:
        return pauses_in_force(self.person or SYSTEM) if self.glance.has_pauses else []

    @cached_property
    def teams(self) -> list[str]:
        """Those that the person sees."""
        return list(filter(self.person.sees, self.glance.teams)) if self.person else []

    @property
    def has_team_switch(self) -> bool:
        """Also with one team left, or the lists could not be widened again."""
        return len(self.teams) > 1 or bool(self.person and self.person.focus)

    @cached_property
    def own_agents(self) -> list[str]:
        return own_agent_names(self.person or SYSTEM)

    @property
    def place(self) -> str:
        """The list that this page belongs to."""
        return next((one["url"] for one in self.navigation if one["current"]), reverse("home"))

    @property
    def sees_all_teams(self) -> bool:
        return self.teams == self.glance.teams

    @cached_property
    def glance(self) -> installation.Glance:
        return installation.glance(self.person or SYSTEM, navigation.MAX_COUNTED)


def context(request: HttpRequest) -> dict[str, Shell]:
    return {"shell": vars(request).get("shell") or Shell(request)}


def shell_of(request: HttpRequest) -> Shell:
    """For a view that needs what the frame reads anyway."""
    shell: Shell = vars(request).setdefault("shell", Shell(request))
    return shell


@page
def home(request: HttpRequest, person: Actor) -> HttpResponse:
    return redirect(navigation.landing_of(person))


@page
@quiet
def pulse(request: HttpRequest, person: Actor) -> HttpResponse:
    """What a page polls when it has nothing of its own to refresh."""
    return render(request, "shell/pulse.html")


@page
def choose_team(request: HttpRequest, person: Actor) -> HttpResponse:
    """Narrows the console's lists and figures for this session, or widens them again."""
    if request.method == "POST":
        team = request.POST.get("team", "")
        if team and team not in Shell(request).teams:
            raise NotFound("You have no such team.")
        request.session[TEAM] = team
    return redirect(way_back(request, reverse("home")))
