from collections import Counter

from approvals import models
from approvals.selectors.overview.summary import summary
from approvals.selectors.runs import lists
from tests.pages.stories import busy_day


def test_an_empty_installation_sums_up_to_nothing(site):
    assert site.support.get("/summary") == {
        **dict.fromkeys(("approvals", "escalations", "remaining_effects", "pauses"), 0),
        **{name: {} for name in ("runs", "money_waiting", "money_unknown")},
    }


def test_the_summary_agrees_with_the_lists_in_one_query(site, shop, django_assert_num_queries):
    busy_day(site, shop)
    site.support.post("/pauses", action="ship")
    person = models.User.objects.get(username="sam").as_actor()
    with django_assert_num_queries(1):
        summary(person)
    assert site.support.get("/summary") == {
        "approvals": len(site.support.get("/approvals")["items"]),
        "escalations": len(site.support.get("/escalations")["items"]),
        "remaining_effects": lists.remaining_effects(person).count(),
        "pauses": models.Pause.objects.filter(lifted_at=None).count(),
        "runs": Counter(run["status"] for run in site.support.get("/runs")["items"]),
        "money_waiting": {"USD": 262500, "EUR": 6450},
        "money_unknown": {"USD": 42000},
    }
