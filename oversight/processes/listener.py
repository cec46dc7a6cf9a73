"""The web server's socket. It is opened first, so a busy port is reported before any work."""

import errno
import ipaddress
import socket
import time
from argparse import ArgumentParser, ArgumentTypeError

from oversight.environment import DEFAULT_HOST, DEFAULT_PORT, url_host
from oversight.errors import SetupError

# The web process of a supervisor that was just killed takes a moment to notice and let go.
PORT_WAIT_SECONDS = 3


def add_address_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--host", default=DEFAULT_HOST, help="the address to listen on (default: %(default)s)"
    )
    parser.add_argument(
        "--port",
        type=port_number,
        default=DEFAULT_PORT,
        help="the port to listen on, or 0 for any free one (default: %(default)s)",
    )


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a port number from 0 to 65535")
    return int(text)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    deadline = time.monotonic() + PORT_WAIT_SECONDS
    while True:
        try:
            listener = socket.create_server((host.strip("[]"), port), family=family, backlog=2048)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise SetupError(
                    f"Cannot listen on {host} port {port}: {error.strerror or error}. "
                    "Check --host and --port."
                ) from error
            if time.monotonic() > deadline:
                raise SetupError(
                    f"Port {port} on {host} is already in use. "
                    "Stop the program that has it, or choose another with --port."
                ) from error
            time.sleep(0.1)
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener


def local_url(listener: socket.socket) -> str:
    """Where this machine reaches the socket."""
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = "::1" if listener.family == socket.AF_INET6 else DEFAULT_HOST
    return f"http://{url_host(host)}:{port}"
