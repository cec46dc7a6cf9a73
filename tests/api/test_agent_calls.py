"""What a client needs of the server to make a call exactly, and to keep what came of it."""

import json

from approvals.connectors.tidying import Tidier
from approvals.saga.readings import Reading, Verdict
from tests.support.catalogs import ALLOW_ALL, label


def test_an_awkward_value_in_a_report_loses_no_other(site):
    site.apply(rules=[ALLOW_ALL])
    run = site.agent.start(label())
    run.do("claim", "label", claim_id="c")
    ids = {"hold_id": "h_1", "ledger_id": 2**63, "fits": 2**63 - 1}
    result = {"rate": float("nan"), "text": "a\x00"}
    body = {"claim_id": "c", "outcome": "succeeded", "identifiers": ids, "result": result}
    headers = {"Authorization": f"Bearer {site.agent.key}"}
    site.request("POST", f"/api/v1{run.path}/steps/label/report", json.dumps(body), headers)
    step = run.step("label")
    assert step["identifiers"] == ids | {"ledger_id": "9223372036854775808"}
    assert step["result"] == {"rate": "nan", "text": "a\ufffd"}


def test_a_providers_large_number_is_kept_as_text_too():
    reading = Tidier().reading(Reading(Verdict.SUCCEEDED, "", result={"ids": [2**63, True, 1]}))
    assert reading.result == {"ids": ["9223372036854775808", True, 1]}


def test_a_memo_is_kept_from_the_first_request_and_masked_with_the_arguments(site):
    site.apply(print_label={"sensitive": ["order_id"]})
    run = site.agent.start()
    for memo in ("first", "second"):
        assert run.add(label() | {"memo": memo})["memo"] == "first"
    assert site.add_person("vera", "viewer").on(run).step("label")["memo"] == ""


def test_an_agent_finds_its_own_latest_run_by_the_start_of_its_key(site):
    for key in ("a_1", "a_2", "ab3"):
        site.agent.start(key=key)
        site.skip("1s")
    site.add_agent("other").start(key="a_4", participants=[site.agent.name])

    def latest(prefix):
        return [run["key"] for run in site.agent.get("/latest-run", key_prefix=prefix)["items"]]

    assert (latest("a_"), latest("a"), latest("%")) == (["a_2"], ["ab3"], [])
