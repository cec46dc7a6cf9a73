"""The manual's snippets and the example agents, run as they are written."""

import json
import re
import runpy
from importlib import import_module

import pytest

from oversight.paths import CHECKOUT
from oversight_client.mcp._config import read_config
from oversight_client.testing import Reviewer
from tests.client.agents import FRAMEWORKS
from tests.client.snippets import blocks, run_snippets
from tests.client.test_webhooks import SECRET, signed

EXAMPLES = sorted((CHECKOUT / "examples/agents").glob("*.py"))


@pytest.mark.slow
def test_the_readmes_decorator_asks_once_and_runs_once(server, agent, reviewer):
    reviewer.approve("refund", edit={"amount": 500})
    run_snippets("README.md")
    (step,) = server.steps(agent)
    assert (step["status"], step["attempts"], step["args"]["amount"]) == ("succeeded", 1, 500)
    assert step["result"] == {"refund_id": "re_1"}


def test_the_clients_manual_runs(server, agent, request):
    with Reviewer(server.operator.key, agent=agent.name) as person:
        person.approve(when=lambda step: step.args.get("order_id") != "1045")
        names = run_snippets("docs/client.md")
        person.approve()
        person.review()
    assert names["on_webhook"](SECRET, {}, b"{}") == 400
    assert names["on_webhook"](SECRET, *signed()) == 204
    assert {step["status"] for step in server.steps(agent)} == {"succeeded", "compensated"}
    names["test_a_large_refund_is_rejected"](request.getfixturevalue("oversight_reviewer"))


def test_the_frameworks_manual_runs(server, agent, person):
    script = [[("refund", {"order_id": "1042", "amount": 8400, "note": ""})]]
    person.approve()

    def supply_model_and_decide(code, names):
        person.review()
        for framework in FRAMEWORKS:
            if f"oversight_client.{framework} import" in code:
                names["model"] = import_module(f"tests.client.agents.in_{framework}").scripted(
                    script
                )

    run_snippets("docs/frameworks.md", supply_model_and_decide)
    assert [step["status"] for step in server.steps(agent)] == ["succeeded"] * len(FRAMEWORKS)


def test_the_gateways_manual_holds_valid_configurations(tmp_path):
    (entry,) = blocks("docs/mcp.md", "json")
    for written in blocks("docs/mcp.md", "toml"):
        (tmp_path / "mcp.toml").write_text(written)
        upstream = read_config(tmp_path / "mcp.toml", {}, {}).upstream
    arguments = json.loads(entry)["mcpServers"]["payments"]["args"]
    assert arguments == ["--read-only", ",".join(upstream.read_only), "--", *upstream.command]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_pauses_resumes_and_replays(
    server, agent, person, example, tmp_path, monkeypatch, capsys
):
    def output():
        runpy.run_path(str(example), run_name="__main__")
        return capsys.readouterr().out

    monkeypatch.chdir(tmp_path)
    paused = output()
    assert f"Waiting for a person: {server.queue(agent)[0]['url']}" in paused
    person.approve(edit={"amount": 500})
    person.review()
    resumed, replayed = output(), output()
    assert resumed.startswith("Refunding 500 cents")
    assert resumed.endswith("The run is completed.\n")
    assert "Refunding" not in replayed
    assert replayed.endswith("The run is completed.\n")
    assert re.findall(r"re_\d+", replayed)[-1] == re.findall(r"re_\d+", resumed)[-1]
