"""The API, the pages, the SQL filter and the notifications agree on who may decide."""

import pytest
from django.db import transaction

from approvals import models
from approvals.catalog.policy import Audience
from approvals.saga import rights
from approvals.saga.vocabulary import Notice
from approvals.selectors.access.callers import active_people
from approvals.selectors.notifying.audiences import Topic, addresses_of
from approvals.selectors.runs.states import read_run
from approvals.views.presenting.reviews import rights_of
from tests.support.catalogs import charge

PEOPLE = {
    "vic": ("viewer", ["finance"]),
    "sue": ("support", ["finance"]),
    "otto": ("operator", []),
    "fay": ("operator", ["finance"]),
    "finn": ("manager", ["finance"]),
    "lea": ("operator", ["legal"]),
    "dora": ("operator", ["directors"]),
}


def ask(group, count=1, **more):
    return {"name": group, "then": "ask", "approvers": {"group": group, "count": count}, **more}


HANDED_OVER = ask("finance", hand_over={"after": "1h", "group": "directors"})
CASES = {
    "any operator": ([], "", [], {"otto", "fay", "finn", "lea", "dora"}),
    "own request": ([], "OTTO@example.com", [], {"fay", "finn", "lea", "dora"}),
    "own request in the group": ([ask("finance")], "Fay", [], {"finn"}),
    "one of two votes": ([ask("finance", 2)], "", ["fay"], {"finn"}),
    "one of two rules met": ([ask("finance"), ask("legal")], "", ["fay"], {"lea"}),
    "handed over": ([HANDED_OVER], "", [], {"fay", "finn", "dora"}),
}


def is_taken(request):
    with transaction.atomic():
        status = request(expect="any").status_code
        transaction.set_rollback(True)
    assert status in (200, 403)
    return status == 200


@pytest.mark.parametrize(("rules", "requester", "voters", "awaited"), CASES.values(), ids=CASES)
def test_every_door_gives_the_same_answer(site, rules, requester, voters, awaited):
    site.apply(rules=rules)
    callers = {
        name: site.add_person(name, role, groups=groups) for name, (role, groups) in PEOPLE.items()
    }
    handle = site.agent.start(charge(), requested_by=requester)
    for name in voters:
        callers[name].on(handle).approve("charge")
    site.wait("2h")
    people = [person for person in active_people() if person.name in PEOPLE]
    run = read_run(handle.id, people[0])[0]
    step = run.steps["charge"]

    assert {one.name for one in rights.awaited(step, run.requested_by, people)} == awaited
    told = addresses_of(
        Audience(approvers=True), Topic(Notice.APPROVAL_REQUESTED, run, step), people
    )
    assert {address.partition("@")[0] for address in told} == awaited
    assert {
        name for name, one in callers.items() if one.get("/approvals", mine=True)["items"]
    } == awaited

    for person in people:
        door = callers[person.name].on(handle)
        page = rights_of(person, models.Step.objects.get(), run.requested_by)
        edit = {"args": {**step.args, "amount": 1}, "revision": 1}
        # A second click on Approve is taken calmly, and counts for nothing.
        assert is_taken(lambda door=door, **how: door.approve("charge", **how)) == (
            page.approve or person.name in voters
        )
        assert is_taken(lambda door=door, **how: door.reject("charge", **how)) == page.reject
        assert (
            is_taken(lambda door=door, edit=edit, **how: door.do("edit", "charge", **edit, **how))
            == page.edit
        )
        assert page.approve or person.name not in awaited
