"""Real processes with little memory, and no room on disk for what they are sent."""

import json
import resource
import socket
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import repeat

import pytest

from approvals.saga.intake.submitting import MAX_STEPS
from tests.support.catalogs import charge, refund
from tests.support.processes import PATIENCE_SECONDS

MIB = 2**20
CAPS = {resource.RLIMIT_DATA: 512 * MIB, resource.RLIMIT_FSIZE: 8 * MIB, resource.RLIMIT_CPU: 40}


def capped(process):
    for kind, most in CAPS.items():
        resource.prlimit(process.pid, kind, (most, most))
    return process


def first_reply(web, head, piece=b"", times=0):
    """What the server says to a request that never ends."""
    with socket.create_connection(("127.0.0.1", web.port), PATIENCE_SECONDS) as caller:
        for part in (head, *repeat(piece, times)):
            caller.sendall(part)
        return caller.recv(65536)


def test_whatever_is_beyond_a_limit_is_refused_and_the_server_goes_on(live):
    web = capped(live.web)
    run = live.agent.start(charge(), key="before")
    for path in (b"/api/v1/runs", b"/api/v1/callbacks/shop", b"/sign-in"):
        post = b"POST %s HTTP/1.1\r\nHost: localhost\r\n" % path
        assert first_reply(web, post + b"Content-Length: 10000000000\r\n\r\n")[9:12] == b"413"
        chunked, chunk = b"Transfer-Encoding: chunked\r\n\r\n", b"100000\r\n%s\r\n" % bytes(MIB)
        assert first_reply(web, post + chunked, chunk, times=32)[9:12] == b"413"
    assert b"exceed 65536 bytes" in first_reply(web, b"GET / HTTP/1.1\r\nX: " + b"x" * 65536)

    long_plan = [refund(str(order), key=f"r{order}") for order in range(MAX_STEPS + 1)]
    floods = {
        "at most 4,194,304 bytes": b" " * (4 * MIB + 1),
        "32 levels deep": b"[" * 4 * MIB,
        "too many digits": b"1" * 4 * MIB,
        "at most 5000 steps": json.dumps({"key": "k", "steps": long_plan}).encode(),
        "values": b'{"key": "k", "steps": [%s{}]}' % (b"{}," * MIB),
    }
    for said, body in floods.items():
        refused = live.agent.call("POST", "/runs", body, expect="any")
        assert (refused.status_code in (413, 422), said in refused.text) == (True, True), said
    assert live.agent.start(charge(), key="before").id == run.id
    live.agent.start(refund(note="x" * (4 * MIB - 1000)))
    assert "Traceback" not in web.log


def test_a_key_with_too_many_waiting_requests_is_refused_only_what_would_wait(live):
    live.web = live.processes.web(env={"OVERSIGHT_MAX_WAITING_REQUESTS": "2"})
    waiting, ended = live.agent.start(charge()), live.agent.start(refund())
    live.operator.on(ended).reject("refund")
    with ThreadPoolExecutor(3) as callers:
        calls = [callers.submit(waiting.step, "charge", wait=60, expect="any") for _ in range(3)]
        refused = next(as_completed(calls)).result()
        assert (refused.json()["code"], refused.headers["retry-after"]) == ("too_many_waiting", "1")
        assert ended.step("refund", wait=60)["status"] == "rejected"
        assert live.operator.on(waiting).read(wait=0.01)["status"] == "running"
        live.operator.on(waiting).reject("charge")
    assert sorted(call.result().status_code for call in calls) == [200, 200, 429]


ALIASES = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(20))


@pytest.mark.parametrize(
    ("text", "said"),
    [(ALIASES, "aliases"), ("a: " + "[" * 400_000, "levels deep"), ("#" * 20 * MIB, "at most")],
    ids=["aliases", "nesting", "size"],
)
def test_a_catalog_beyond_a_limit_is_refused(processes, tmp_path, text, said):
    (tmp_path / "catalog.yaml").write_text(text)
    applying = capped(processes.start("apply", tmp_path / "catalog.yaml"))
    assert (applying.wait(), said in applying.stderr) == (1, True), applying.log
