"""Leads a new installation to its first request."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from approvals.saga.actors import Actor
from approvals.selectors.operations.installation import setup
from approvals.views.frame.pages import page


@page
def start(request: HttpRequest, person: Actor) -> HttpResponse:
    context = {"setup": setup(person), "site": request.build_absolute_uri("/").rstrip("/")}
    return render(request, "start.html", context)
