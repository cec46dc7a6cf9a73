from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import httpx
from django.core.management import load_command_class
from ruamel.yaml import YAML

from approvals import models
from oversight.paths import CHECKOUT
from tests.support.catalogs import charge, payout, ship
from tests.support.commands import oversight
from tests.support.processes import wait_for

BEHIND_TLS = {"OVERSIGHT_BASE_URL": "https://oversight.test"}


def test_two_web_and_two_worker_processes_share_one_database(live, shop, monkeypatch):
    webs = [live.web, live.processes.web()]
    workers = [live.start_worker(threads=2) for _ in webs]
    urls = cycle(web.url for web in webs)

    def through_either(method, path, content, headers):
        return live.http.request(method, next(urls) + path, content=content, headers=headers)

    def play(order):
        run = live.agent.start(charge(order), ship(order), payout(order), key=order)
        live.operator.on(run).do("decision", "charge", decision="approve", revision=1)
        wait_for(lambda: run.steps["payout"] != "waiting")
        live.operator.on(run).do("decision", "payout", decision="approve", revision=1)
        return run.read(wait=60)["status"]

    monkeypatch.setattr(live, "request", through_either)
    shop.faults.latency("POST /charges", 0.2)
    orders = [str(order) for order in range(12)]
    with ThreadPoolExecutor(8) as callers:
        # Each order twice at once, as by an agent that retries behind a load balancer.
        assert set(callers.map(play, sorted(orders * 2))) == {"completed"}
    for kind in ("charges", "shipments", "payouts"):
        assert sorted(effect["order_id"] for effect in shop.effects(kind)) == sorted(orders)
    assert ["Attempt ended" in worker.log for worker in workers] == [True, True]

    webs[0].kill()
    workers[0].kill()
    urls = cycle([webs[1].url])
    assert play("after") == "completed"
    assert oversight("audit", "verify").status == 0


def test_a_worker_applies_the_retention_setting(live):
    run = live.agent.start(charge())
    live.support.on(run).do("compensate")
    models.Run.objects.update(ended_at="2020-01-01T00:00Z")
    live.processes.worker(env={"OVERSIGHT_RETENTION_DAYS": "30"})
    assert wait_for(lambda: run.read()["erased_at"])


def test_the_deployment_checks_are_clean_behind_a_tls_proxy(processes):
    own = {**BEHIND_TLS, "OVERSIGHT_SETTINGS_MODULE": None}
    checked = processes.run("check", "--deploy", "--fail-level", "WARNING", env=own)
    assert (checked.returncode, "no issues" in checked.stdout) == (0, True), checked.log


def test_behind_a_tls_proxy_browsers_are_told_to_stay_on_tls(processes):
    forwarded = {"Host": "oversight.test", "X-Forwarded-Proto": "https"}
    url = processes.web(env=BEHIND_TLS).url
    reply = httpx.get(f"{url}/readyz", headers=forwarded, trust_env=False, timeout=60)
    assert reply.headers["strict-transport-security"].startswith("max-age=31536000")


def test_a_catalog_can_be_piped_into_a_container(processes):
    catalog = (CHECKOUT / "examples/first-run.yaml").read_text()
    assert "Version 1 is now current" in processes.run("apply", "-", stdin=catalog).stdout


def test_compose_runs_commands_that_exist_and_publishes_only_on_loopback():
    services = YAML(typ="safe").load(CHECKOUT / "compose.yaml")["services"]
    ours = [service["command"] for service in services.values() if "build" in service]
    assert sorted(name for name, *_ in ours) == ["migrate", "web", "worker"]
    for name, *options in ours:
        load_command_class("oversight", name).create_parser("oversight", name).parse_args(options)
    ports = [port for service in services.values() for port in service.get("ports", ())]
    assert ports == ["127.0.0.1:8000:8000"]
