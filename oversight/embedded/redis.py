"""The embedded Redis or Valkey. Nothing in it must last, so it keeps nothing on disk."""

import signal
import socket
from pathlib import Path

from oversight.embedded import programs
from oversight.embedded.server import Server


class Redis(Server):
    name = "redis"
    title = "Redis"
    url_setting = "REDIS_URL"
    stop_signals = (signal.SIGTERM, signal.SIGKILL)

    @property
    def url(self) -> str:
        return f"unix://{self._socket}"

    @property
    def pid_file(self) -> Path:
        return self.socket_dir / "pid"

    @property
    def _socket(self) -> Path:
        return self.socket_dir / "socket"

    def _launch(self, alive: int) -> None:
        options = {
            "port": "0",
            "unixsocket": self._socket,
            "unixsocketperm": "600",
            "pidfile": self.pid_file,
            "dir": self.socket_dir,
            "save": "",
        }
        arguments = [part for name, value in options.items() for part in (f"--{name}", str(value))]
        self._spawn([programs.redis_server(), *arguments], [alive])

    def _answers(self) -> bool:
        with socket.socket(socket.AF_UNIX) as client:
            client.settimeout(2)
            try:
                client.connect(str(self._socket))
                client.sendall(b"PING\r\n")
                return client.recv(16).startswith(b"+PONG")
            except OSError:
                return False
