import base64
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from approvals.saga.readings import Verdict
from tests.connectors.catalogs import charge, http, send

SETTLED = {"id": "ch_1", "status": "settled"}


@pytest.fixture
def tokens(new_provider):
    return new_provider()


@pytest.fixture
def with_oauth(provider, tokens, request):
    def action(**options):
        client = {"client_id": request.node.name, "client_secret": "client-secret-1", **options}
        return charge(http(provider.url, auth={"oauth2": {"token_url": tokens.url, **client}}))

    return action


def bearers(provider):
    return [each.headers["Authorization"].removeprefix("Bearer ") for each in provider.requests]


def test_basic_auth_and_constant_headers_are_sent(provider, monkeypatch):
    monkeypatch.setenv("API_KEY", "key-from-the-environment\n")
    headers = {"X-Api-Key": {"env": "API_KEY"}, "X-Version": "2024-01-18"}
    auth = {"basic": {"user": "AC1", "password": "pässword"}}
    send(charge(http(provider.answers().url, auth=auth, headers=headers)))
    seen = provider.requests[0].headers
    assert base64.b64decode(seen["Authorization"].removeprefix("Basic ")) == "AC1:pässword".encode()
    assert (seen["X-Api-Key"], seen["X-Version"]) == ("key-from-the-environment", "2024-01-18")


def test_secrets_that_a_provider_echoes_are_hidden_and_constants_are_not(provider):
    login = base64.b64encode(b"AC1:p@ss/word+long").decode()
    echo = f"{login} p@ss/word+long p%40ss%2Fword%2Blong k3y monk3y 2024-01-18"
    provider.answers(400, {"id": echo, "message": echo, "k3y": [echo]})
    auth = {"basic": {"user": "AC1", "password": "p@ss/word+long"}}
    headers = {"X-Api-Key": "Token k3y", "X-Version": "2024-01-18"}
    reading = send(charge(http(provider.url, auth=auth, headers=headers)))
    hidden = "[secret] [secret] [secret] [secret] monk3y 2024-01-18"
    assert reading.result == {"id": hidden, "message": hidden, "[secret]": [hidden]}
    assert (reading.identifiers["charge_id"], reading.detail) == (
        hidden,
        f"400 Bad Request: {hidden}",
    )


@pytest.mark.parametrize(("password", "is_hidden"), [("", True), ("X", True), ("s3cret", False)])
def test_a_key_that_goes_in_place_of_the_user_is_a_secret(provider, password, is_hidden):
    provider.answers(403, {"message": "live_0123456789 may not do that"})
    auth = {"basic": {"user": "live_0123456789", "password": password}}
    assert ("live_" not in str(send(charge(http(provider.url, auth=auth))))) == is_hidden


def test_a_token_with_a_line_break_is_neither_sent_nor_shown(provider, monkeypatch):
    monkeypatch.setenv("TOKEN", "first-half\nsecond-half")
    reading = send(charge(http(provider.url, auth={"bearer": {"env": "TOKEN"}})))
    assert (reading.verdict, provider.requests) == (Verdict.RETRY, [])
    assert "half" not in reading.detail


def test_threads_share_one_access_token(provider, tokens, with_oauth):
    tokens.answers(200, {"access_token": "access-token-1", "expires_in": 3600})
    provider.answers(200, SETTLED | {"echo": "access-token-1"})
    action = with_oauth(scope="pay")
    with ThreadPoolExecutor(8) as pool:
        readings = list(pool.map(lambda _: send(action), range(8)))
    assert bearers(provider) == ["access-token-1"] * 8
    assert {each.result["echo"] for each in readings} == {"[secret]"}
    [asked] = tokens.requests
    assert asked.body == b"grant_type=client_credentials&scope=pay"
    assert asked.headers["Authorization"].startswith("Basic ")


def test_an_expired_token_is_replaced_before_use(provider, tokens, with_oauth):
    tokens.answers(200, {"access_token": "old", "expires_in": 0})
    tokens.answers(200, {"access_token": "new"})
    provider.answers(200, SETTLED)
    for _ in range(3):
        send(with_oauth(client_auth="body"))
    assert bearers(provider) == ["old", "new", "new"]
    assert b"client_secret=client-secret-1" in tokens.requests[0].body


@pytest.mark.parametrize(("second", "verdict"), [(200, "succeeded"), (401, "unauthorized")])
def test_a_401_refreshes_the_token_once(provider, tokens, with_oauth, second, verdict):
    tokens.answers(200, {"access_token": "old"}).answers(200, {"access_token": "new"})
    provider.answers(401).answers(second, SETTLED)
    assert send(with_oauth()).verdict == verdict
    assert bearers(provider) == ["old", "new"]


@pytest.mark.parametrize(
    ("status", "body", "verdict"),
    [
        (401, b"", Verdict.UNAUTHORIZED),
        (400, {"error": "invalid_client"}, Verdict.UNAUTHORIZED),
        (503, b"", Verdict.RETRY),
        (200, b"<html>", Verdict.RETRY),
        (200, {"access_token": 5}, Verdict.RETRY),
    ],
)
def test_without_a_token_nothing_is_sent(provider, tokens, with_oauth, status, body, verdict):
    tokens.answers(status, body)
    assert (send(with_oauth()).verdict, provider.requests) == (verdict, [])


def test_a_token_urls_retry_after_is_honoured(provider, tokens, with_oauth):
    tokens.answers(429, headers={"Retry-After": 60})
    reading = send(with_oauth())
    assert (reading.verdict, reading.status_code) == (Verdict.RETRY, None)
    assert reading.retry_after == reading.trouble.wait == timedelta(seconds=60)


def test_a_token_url_that_hangs_uses_up_the_deadline_without_doubt(provider, tokens, with_oauth):
    tokens.streams(b"HTTP/1.1 200 OK\r\nX: ", b"a", pause_s=0.05)
    assert (send(with_oauth(), within_s=0.2).verdict, provider.requests) == (Verdict.RETRY, [])
