import gzip
import select
import socket
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

from approvals.saga.readings import Verdict
from tests.connectors.catalogs import at_shop, charge, http, send

SETTLED = {"id": "ch_1", "status": "settled"}
OK = b"HTTP/1.1 200 OK\r\n"


def always_succeeds(url, **settings):
    return charge(http(url, **settings), outcome={"succeeded": "true"})


def test_a_refused_connection_can_be_retried(closed_port):
    reading = send(charge(http(f"http://127.0.0.1:{closed_port}")))
    assert (reading.verdict, reading.detail) == ("retry", "Could not connect: Connection refused")


def test_an_unset_variable_is_named_and_nothing_is_sent(provider):
    reading = send(charge(http(provider.url, auth={"bearer": {"env": "UNSET_TOKEN"}})))
    assert (reading.verdict, provider.requests) == (Verdict.UNAUTHORIZED, [])
    assert "UNSET_TOKEN" in reading.detail


def test_a_request_that_cannot_be_rendered_is_not_sent(provider):
    action = charge(http(provider.url), request={"path": "/${args.order_id}"})
    assert (send(action, {"order_id": ".."}).verdict, provider.requests) == (Verdict.RETRY, [])


def test_nothing_is_written_once_the_deadline_has_passed(provider):
    action = charge(http(provider.answers(200, SETTLED).url))
    assert send(action, within_s=0).verdict == Verdict.RETRY
    send(action)
    assert send(action, within_s=-1).verdict == Verdict.RETRY  # now on a kept connection
    assert len(provider.requests) == 1


def test_a_resolver_that_hangs_is_left_behind(provider, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(socket, "getaddrinfo", lambda *_, **__: provider.stopped.wait() and [])
        reading = send(charge(http(f"http://localhost:{provider.server.port}")), within_s=0.1)
    assert (reading.verdict, reading.detail) == (Verdict.RETRY, "Could not connect: timed out")


def test_a_host_name_is_resolved(provider):
    url = f"http://localhost:{provider.answers(200, SETTLED).server.port}"
    assert send(charge(http(url))).verdict == Verdict.SUCCEEDED


@pytest.mark.parametrize(
    ("start", "then"),
    [
        (OK + b"X-Slow: ", b"a"),
        (OK + b"Content-Length: 99999\r\n\r\n", b" "),
        (b"", b"HTTP/1.1 100 Continue\r\n\r\n"),
    ],
    ids=["headers", "body", "interim replies"],
)
@pytest.mark.parametrize("limit", ["within", "timeout"])
def test_a_trickle_ends_at_the_deadline(provider, start, then, limit):
    provider.streams(start, then, pause_s=0.05)
    action = always_succeeds(provider.url, timeout="300ms" if limit == "timeout" else "1h")
    reading = send(action, within_s=0.3 if limit == "within" else 3600)
    assert reading.verdict == Verdict.IN_DOUBT
    assert "timed out" in reading.detail


@pytest.mark.parametrize(
    "start",
    [b"", OK, b"SSH-2.0\r\n\r\n", OK + b"Content-Length: 9\r\n\r\n{}"],
    ids=["nothing", "half a head", "not HTTP", "half a body"],
)
def test_a_broken_reply_is_in_doubt(provider, start):
    assert send(always_succeeds(provider.streams(start).url)).verdict == Verdict.IN_DOUBT


def test_an_error_that_was_cut_off_is_in_doubt_because_it_may_have_carried_an_id(provider):
    provider.streams(b'HTTP/1.1 400 X\r\nContent-Length: 99\r\n\r\n{"id": "tk')
    assert send(charge(http(provider.url))).verdict == Verdict.IN_DOUBT


@pytest.mark.parametrize("flood", ["endless body", "endless header", "huge", "bomb"])
def test_a_flood_ends_in_doubt_within_bounded_memory(provider, flood):
    if flood == "bomb":
        provider.answers(200, gzip.compress(b" " * 50_000_000, 1), {"Content-Encoding": "gzip"})
    else:
        head = {"huge": b"Content-Length: 9999999999\r\n\r\n", "endless body": b"\r\n"}
        provider.streams(OK + head.get(flood, b"X: "), b"1" * 65536)
    action = always_succeeds(provider.url)
    tracemalloc.start()
    try:
        reading = send(action)
        peak_bytes = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert reading.verdict == Verdict.IN_DOUBT
    assert "timed out" not in reading.detail
    assert peak_bytes < 8_000_000


def test_a_compressed_body_is_read_unless_it_is_damaged(provider):
    packed = gzip.compress(b'{"status": "settled"}')
    for body in (packed, packed[:-9], b"{}"):
        provider.answers(200, body, {"Content-Encoding": "gzip"})
    action = charge(http(provider.url))
    assert [send(action).verdict for _ in range(3)] == ["succeeded", "in_doubt", "in_doubt"]


def test_connections_are_reused_only_with_keys_and_cookies_never(provider):
    provider.answers(200, SETTLED, {"Set-Cookie": "session=1"})
    keyed, keyless = charge(http(provider.url)), charge(http(provider.url), idempotency=None)
    for action in (keyed, keyed, keyless, keyless):
        send(action)
    ports = [each.client_address for each in provider.requests]
    assert ports[0] == ports[1]
    assert len(set(ports)) == 3
    assert not any("Cookie" in each.headers for each in provider.requests)


def test_a_kept_connection_that_the_server_closed_is_not_used(provider):
    action = charge(http(provider.answers(200, SETTLED).url))
    send(action)
    provider.server.close_connections()
    assert send(action).verdict == Verdict.SUCCEEDED


def test_many_calls_are_in_flight_at_once_and_each_gets_its_own_reply(shop):
    action, orders = charge(at_shop(shop)), [str(number) for number in range(120)]

    def pay(order):
        return send(action, {"order_id": order, "amount": 1}, idempotency_key=order, within_s=30)

    for _ in ("new connections", "kept connections"):
        with ThreadPoolExecutor(120) as pool, shop.faults.hold("POST /charges", times=120) as hold:
            readings = pool.map(pay, orders)
            hold.wait_until_arrived(120, timeout_s=30)
        assert [each.result["order_id"] for each in readings] == orders
    assert len(shop.effects("charges")) == 120


def test_tls_checks_the_authority_and_the_host_name(new_provider, authority):
    right = new_provider(authority.server_context()).answers(200, SETTLED)
    wrong = new_provider(authority.server_context("other.example.com"))
    for connections in (http(right.url), http(wrong.url, ca_file=authority.file)):
        reading = send(charge(connections))
        assert reading.verdict == Verdict.RETRY
        assert "certificate" in reading.detail
    assert right.requests == wrong.requests == []
    trusting = charge(http(right.url, ca_file=authority.file))
    assert [send(trusting).verdict for _ in range(2)] == [Verdict.SUCCEEDED] * 2
    assert "ca_file" in send(charge(http(right.url, ca_file=authority.file + ".gone"))).detail


def test_a_handshake_that_hangs_can_be_retried():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        reading = send(charge(http(f"https://127.0.0.1:{silent.getsockname()[1]}")), within_s=0.2)
    assert (reading.verdict, reading.detail) == (Verdict.RETRY, "Could not connect: timed out")


def test_a_request_that_the_provider_never_reads_ends_at_the_deadline():
    with socket.create_server(("127.0.0.1", 0)) as deaf:
        action = charge(http(f"http://127.0.0.1:{deaf.getsockname()[1]}"))
        reading = send(action, {"order_id": "1", "more": "x" * 8_000_000}, within_s=1)
    assert "timed out" in reading.detail


def test_https_goes_through_the_proxy_except_to_loopback(new_provider, authority, monkeypatch):
    behind = new_provider(authority.server_context("api.example.test")).answers(200, SETTLED)
    local = new_provider(authority.server_context()).answers(200, SETTLED)
    tunnel_open = threading.Event()

    def tunnel(handler):
        with socket.create_connection(("127.0.0.1", behind.server.port)) as upstream:
            handler.wfile.write(OK + b"\r\n")
            handler.close_connection = True
            tunnel_open.set()
            other = {upstream: handler.connection, handler.connection: upstream}
            while data := (source := select.select(list(other), [], [])[0][0]).recv(65536):
                other[source].sendall(data)

    proxy = new_provider().does(tunnel)
    monkeypatch.setenv("https_proxy", proxy.url.replace("//", "//user:pass@"))
    monkeypatch.setenv("no_proxy", "elsewhere.test")
    assert send(charge(http(local.url, ca_file=authority.file))).verdict == Verdict.SUCCEEDED
    assert not tunnel_open.is_set()
    remote = charge(http("https://api.example.test", ca_file=authority.file), idempotency=None)
    assert send(remote).verdict == Verdict.SUCCEEDED
    [connect] = proxy.requests
    assert connect.path == "api.example.test:443"
    assert connect.headers["Proxy-Authorization"] == "Basic dXNlcjpwYXNz"
