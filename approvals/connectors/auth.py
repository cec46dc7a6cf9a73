"""How an HTTP connection proves who it is."""

import base64
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, Self

from pydantic import SecretStr, model_validator

from approvals.catalog.fields import Spec
from approvals.catalog.urls import Url
from approvals.connectors.bodies import UnreadableBody, json_of
from approvals.connectors.rendering import body_of
from approvals.connectors.transport.http import (
    CredentialsRefused,
    NoReply,
    NotSent,
    Reply,
    Unreachable,
    exchange,
)
from approvals.connectors.transport.wire import Deadline

_DEFAULT_LIFETIME_S = 300.0


class Basic(Spec):
    user: str
    password: SecretStr


class OAuth2(Spec):
    token_url: Url
    client_id: str
    client_secret: SecretStr
    scope: str | None = None
    audience: str | None = None
    client_auth: Literal["basic", "body"] = "basic"


class Auth(Spec):
    bearer: SecretStr | None = None
    basic: Basic | None = None
    oauth2: OAuth2 | None = None

    @model_validator(mode="after")
    def _is_one_method(self) -> Self:
        if sum(method is not None for _, method in self) != 1:
            raise ValueError("give exactly one of bearer, basic and oauth2")
        return self

    def header(self, deadline: Deadline, ca_file: str | None, *, refused: str = "") -> str:
        """The Authorization header. `refused` is one that the provider just answered 401 to."""
        if self.oauth2:
            return _token_of(self.oauth2).header(deadline, ca_file, refused)
        if self.basic:
            return f"Basic {_basic(self.basic.user, self.basic.password)}"
        return f"Bearer {self.bearer.get_secret_value() if self.bearer else ''}"

    def derived_secrets(self) -> Iterator[str]:
        if self.basic:
            yield _basic(self.basic.user, self.basic.password)
            # Many providers take their key as the user, with no password or an "X".
            if len(self.basic.password.get_secret_value()) <= 1:
                yield self.basic.user
        if self.oauth2:
            yield _basic(self.oauth2.client_id, self.oauth2.client_secret)
            yield from _token_of(self.oauth2).recent


def _basic(user: str, password: SecretStr) -> str:
    return base64.b64encode(f"{user}:{password.get_secret_value()}".encode()).decode()


@dataclass
class _Token:
    """One client's access token, shared by this process's threads and fetched by one of them."""

    client: OAuth2
    recent: tuple[str, ...] = field(default=(), repr=False)  # the current one first
    good_until: float = 0
    lock: threading.Lock = field(default_factory=threading.Lock)

    def header(self, deadline: Deadline, ca_file: str | None, refused: str) -> str:
        if not self.lock.acquire(timeout=max(deadline.at - time.monotonic(), 0)):
            raise NotSent("No access token: timed out")
        try:
            if time.monotonic() >= self.good_until or refused == f"Bearer {self.recent[0]}":
                self.good_until = 0
                self._keep(self._request(deadline, ca_file))
            return f"Bearer {self.recent[0]}"
        finally:
            self.lock.release()

    def _request(self, deadline: Deadline, ca_file: str | None) -> Reply:
        client = self.client
        form = client.model_dump(include={"scope", "audience"}, exclude_none=True)
        form["grant_type"] = "client_credentials"
        if client.client_auth == "body":
            form["client_id"] = client.client_id
            form["client_secret"] = client.client_secret.get_secret_value()
        body, headers = body_of({"form": form})
        if client.client_auth == "basic":
            headers["authorization"] = f"Basic {_basic(client.client_id, client.client_secret)}"
        try:
            return exchange(
                "POST",
                client.token_url,
                headers=headers,
                body=body,
                deadline=deadline,
                ca_file=ca_file,
            )
        except NoReply as error:
            raise Unreachable(f"No access token. {error}") from None

    def _keep(self, reply: Reply) -> None:
        if reply.status in (400, 401, 403):
            raise CredentialsRefused(f"The token URL refused the credentials: {reply.status_line}")
        grant = None
        with suppress(UnreadableBody):
            grant = json_of(reply) if reply.ok else None
        token = grant.get("access_token") if isinstance(grant, dict) else None
        if not (grant and token and isinstance(token, str)):
            error = NotSent(f"No access token: the token URL answered {reply.status_line}")
            error.reply = reply
            raise error
        lifetime_s = _DEFAULT_LIFETIME_S
        with suppress(KeyError, TypeError, ValueError, OverflowError):
            lifetime_s = float(int(grant["expires_in"]))
        self.recent = (token, *self.recent[:1])
        self.good_until = time.monotonic() + lifetime_s * 0.9


_tokens: dict[OAuth2, _Token] = {}


def _token_of(client: OAuth2) -> _Token:
    return _tokens.setdefault(client, _Token(client))
