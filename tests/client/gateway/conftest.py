import json
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from oversight_client import AsyncOversight
from oversight_client.mcp._config import Config
from tests.support.processes import wait_for


class Scripted:
    """The tools of `scripted_server`, and its books."""

    def __init__(self, folder):
        self.folder = folder
        self.command = [sys.executable, str(Path(__file__).with_name("scripted_server.py"))]
        self.command.append(str(folder))

    def offer(self, **schemas):
        (draft := self.folder / "draft").write_text(json.dumps(schemas))
        draft.replace(self.folder / "tools.json")
        (self.folder / "calls").touch()

    def read(self, name):
        return (self.folder / name).read_text()

    @property
    def calls(self):
        return [tuple(json.loads(line)) for line in self.read("calls").splitlines()]


@pytest.fixture(scope="session")
def _served(tmp_path_factory):
    scripted = Scripted(tmp_path_factory.mktemp("scripted"))
    with subprocess.Popen([*scripted.command, "http"]) as process:
        try:
            scripted.url = wait_for(
                lambda: (scripted.folder / "url").exists() and scripted.read("url")
            )
            yield scripted
        finally:
            process.kill()


@pytest.fixture
def remote(_served):
    """A server over HTTP, of the kind that has sessions."""
    (_served.folder / "calls").write_text("")
    return _served


@pytest.fixture
def local(tmp_path):
    """A server for the gateway to start."""
    return Scripted(tmp_path)


@pytest.fixture
def gateway(agent):
    from mcp import Client

    from oversight_client.mcp._gateway import serving

    @asynccontextmanager
    async def connect(scripted, *, wait=30, run=None, client=None, **upstream):
        place = {"url": scripted.url} if hasattr(scripted, "url") else {"command": scripted.command}
        config = Config(wait=wait, run=run, actions=[], upstream=place | upstream)
        async with (
            serving(AsyncOversight(), config) as server,
            Client(server, **client or {}) as connected,
        ):
            yield connected

    return connect
