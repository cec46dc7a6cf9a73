"""A proxy on loopback, whose open connections can go silent while new ones work.

A silent one stays open at both ends and takes whatever is sent, so keepalives notice nothing.
It is a process of its own, or every statement would wait for its caller's other threads.
"""

import asyncio
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from oversight.embedded import Server
from oversight.embedded.postgres import PORT, USER


class Relay:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process = process
        self.port = self._answer()

    def url_of(self, database: str) -> str:
        return f"postgresql://{USER}@127.0.0.1:{self.port}/{database}?sslmode=disable"

    def silence(self) -> int:
        """Returns how many connections that were."""
        return self._tell("silence")

    def still_in_use(self) -> int:
        """How many silent connections their clients have not closed."""
        return self._tell("count")

    def _tell(self, command: str) -> int:
        print(command, file=self._process.stdin, flush=True)
        return self._answer()

    def _answer(self) -> int:
        assert self._process.stdout
        return int(self._process.stdout.readline())


@contextmanager
def relay_to(server: Server) -> Iterator[Relay]:
    """To PostgreSQL or PgBouncer. It ends when its input closes, however the caller ends."""
    command = [sys.executable, "-m", __name__, str(server.socket_dir / f".s.PGSQL.{PORT}")]
    pipe, root = subprocess.PIPE, Path(__file__).parent.parent
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=root) as process:
        yield Relay(process)


class _End(asyncio.Protocol):
    def __init__(self, link: "_Link", side: int) -> None:
        self._link, self._side = link, side

    def connection_made(self, transport: Any) -> None:
        self._link.ends[self._side] = transport
        transport.pause_reading()  # until both are there

    def data_received(self, data: bytes) -> None:
        if not self._link.is_silent:
            self._link.ends[1 - self._side].write(data)

    def connection_lost(self, error: Exception | None) -> None:
        if not self._link.is_silent:
            for end in self._link.ends.values():
                end.close()


class _Link:
    CLIENT, SERVER = 0, 1

    def __init__(self) -> None:
        self.ends: dict[int, asyncio.Transport] = {}
        self.is_silent = False

    def is_open(self, side: int) -> bool:
        return not self.ends[side].is_closing()


async def _accept(listener: socket.socket, path: str, links: list[_Link]) -> None:
    loop = asyncio.get_running_loop()

    async def join(client: socket.socket) -> None:
        link = _Link()
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        try:
            await loop.create_unix_connection(lambda: _End(link, link.SERVER), path)
        except OSError:
            client.close()
            return
        await loop.connect_accepted_socket(lambda: _End(link, link.CLIENT), client)
        for end in link.ends.values():
            end.resume_reading()
        links[:] = [one for one in links if one.is_silent or one.is_open(one.CLIENT)] + [link]

    while True:
        await join((await loop.sock_accept(listener))[0])


async def _serve(path: str) -> None:
    links: list[_Link] = []
    with socket.create_server(("127.0.0.1", 0), backlog=512) as listener:
        listener.setblocking(False)
        accepting = asyncio.create_task(_accept(listener, path, links))
        print(listener.getsockname()[1], flush=True)
        while command := (await asyncio.to_thread(sys.stdin.readline)).strip():
            for link in links if command == "silence" else ():
                link.is_silent = True
            print(sum(one.is_silent and one.is_open(one.CLIENT) for one in links), flush=True)
        accepting.cancel()


if __name__ == "__main__":
    asyncio.run(_serve(sys.argv[1]))
