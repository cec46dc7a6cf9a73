"""Oversight as a whole: one web process and some workers, under a supervisor."""

import socket
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import httpx

from oversight import runtime
from oversight.embedded import Server
from oversight.processes.listener import listen, local_url
from oversight.processes.supervisor import Supervisor, oversight_command


def open_site(host: str, port: int) -> socket.socket:
    """Takes the port, and makes it the site's address unless the environment names another."""
    listener = listen(host, port)
    bound_host, bound_port = listener.getsockname()[:2]
    is_name = host not in ("", bound_host) and ":" not in host
    runtime.default_base_url(f"http://{host}:{bound_port}" if is_name else local_url(listener))
    return listener


@contextmanager
def serving(
    listener: socket.socket, servers: Sequence[Server], *, workers: int = 1
) -> Iterator[Supervisor]:
    """Runs web and workers on a migrated database until the block ends.

    This process keeps the socket, so requests queue while a dead web process is replaced.
    """
    descriptor = listener.fileno()
    with listener, Supervisor(servers) as supervisor:
        web = oversight_command("web", f"--descriptor={descriptor}")
        supervisor.add("web", web, descriptors=[descriptor])
        for number in range(1, workers + 1):
            supervisor.add(f"worker {number}", oversight_command("worker"))
        try:
            yield supervisor
        finally:
            # Workers may take a while to finish. New requests must be refused meanwhile.
            listener.close()


def wait_until_healthy(listener: socket.socket, stop: threading.Event) -> bool:
    """False if `stop` was set first."""
    with httpx.Client(base_url=local_url(listener), timeout=1, trust_env=False) as client:
        while not stop.wait(0.05):
            with suppress(httpx.TransportError):
                if client.get("/healthz").is_success:
                    return True
    return False
