"""HTTP connections: opening them, and keeping idle ones for this process's next calls."""

import base64
import select
import ssl
import threading
import time
import urllib.request
from collections import defaultdict, deque
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote, urlsplit

import httpcore

from approvals.connectors.transport.certificates import Certificate, context_with
from approvals.connectors.transport.wire import Deadline, Wire, is_loopback, tls_context

# Many servers close an idle connection after five seconds. Leaving first avoids that race.
IDLE_LIMIT_S = 4.0
TIDY_EVERY_S = 1.0


@dataclass(frozen=True)
class Endpoint:
    scheme: str
    host: str
    port: int
    ca_file: str | None
    certificate: Certificate | None = None


class _Stream(httpcore.NetworkStream):
    def __init__(self, wire: Wire) -> None:
        self._wire = wire

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._wire.recv(max_bytes)

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        try:
            self._wire.sendall(buffer)
        except (ConnectionError, ssl.SSLEOFError) as error:
            # httpcore then reads the answer of a server that refused early and hung up.
            raise httpcore.WriteError(error) from error

    def close(self) -> None:
        self._wire.close()

    def get_extra_info(self, info: str) -> Any:
        if info != "is_readable":
            return None
        poll = select.poll()
        poll.register(self._wire.socket, select.POLLIN)
        return bool(poll.poll(0))


class Channel:
    """One connection, used by one thread at a time."""

    def __init__(self, endpoint: Endpoint, deadline: Deadline) -> None:
        self.endpoint = endpoint
        self.wire = _open(endpoint, deadline)
        origin = httpcore.Origin(endpoint.scheme.encode(), endpoint.host.encode(), endpoint.port)
        self.http = httpcore.HTTP11Connection(origin, _Stream(self.wire), IDLE_LIMIT_S)


class Pool:
    """httpcore's own pool visits every connection on every call, and has no total deadline."""

    def __init__(self) -> None:
        self._idle: defaultdict[Endpoint, deque[Channel]] = defaultdict(deque)
        self._lock = threading.Lock()
        self._tidied_at = 0.0

    def take(self, endpoint: Endpoint, deadline: Deadline) -> Channel:
        # Asking a socket yields the thread, so that is done outside the lock.
        while channel := self._newest(endpoint):
            if not channel.http.has_expired():
                channel.wire.deadline = deadline
                return channel
            channel.http.close()
        return Channel(endpoint, deadline)

    def _newest(self, endpoint: Endpoint) -> Channel | None:
        with self._lock:
            return idle.pop() if (idle := self._idle.get(endpoint)) else None

    def give_back(self, channel: Channel) -> None:
        with self._lock:
            self._idle[channel.endpoint].append(channel)
            if time.monotonic() < self._tidied_at + TIDY_EVERY_S:
                return
            self._tidied_at = time.monotonic()
            for endpoint, idle in list(self._idle.items()):
                while idle and idle[0].http.has_expired():
                    idle.popleft().http.close()
                if not idle:
                    del self._idle[endpoint]


def _open(endpoint: Endpoint, deadline: Deadline) -> Wire:
    if endpoint.scheme == "http":
        return Wire(endpoint.host, endpoint.port, deadline)
    own, ca_file = endpoint.certificate, endpoint.ca_file
    context = context_with(own, ca_file) if own else tls_context(ca_file)
    proxy = proxy_for(endpoint.host)
    parts = urlsplit(proxy if "://" in proxy else f"http://{proxy}")
    if not proxy:
        wire = Wire(endpoint.host, endpoint.port, deadline)
    elif parts.scheme == "http" and parts.hostname:
        wire = Wire(parts.hostname, parts.port or 80, deadline)
    else:
        raise OSError("HTTPS_PROXY must be an http:// address")
    try:
        if proxy:
            _tunnel(wire, endpoint, parts.username, parts.password)
        wire.start_tls(context, endpoint.host)
    except BaseException:
        wire.close()
        raise
    return wire


def proxy_for(host: str) -> str:
    if is_loopback(host) or urllib.request.proxy_bypass(host):
        return ""
    return urllib.request.getproxies().get("https", "")


def _tunnel(wire: Wire, endpoint: Endpoint, user: str | None, password: str | None) -> None:
    host = f"[{endpoint.host}]" if ":" in endpoint.host else endpoint.host
    target = f"{host}:{endpoint.port}"
    headers = {"Host": target}
    if user:
        login = f"{unquote(user)}:{unquote(password or '')}"
        headers["Proxy-Authorization"] = f"Basic {base64.b64encode(login.encode()).decode()}"
    url = httpcore.URL(scheme="http", host="proxy", port=80, target=target)
    proxy = httpcore.HTTP11Connection(url.origin, _Stream(wire))
    # The reply is left open: closing it would close the tunnel.
    reply = proxy.handle_request(httpcore.Request("CONNECT", url, headers=list(headers.items())))
    if not 200 <= reply.status < 300:
        raise OSError(f"the proxy answered {reply.status}")
