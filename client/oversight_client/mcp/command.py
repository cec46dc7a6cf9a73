"""The command line of `oversight-mcp`."""

import argparse
import asyncio
import logging
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from oversight_client._client import AsyncOversight
from oversight_client._errors import OversightError
from oversight_client.mcp._config import Config, read_config
from oversight_client.mcp._failures import first_of


def parser() -> argparse.ArgumentParser:
    line = argparse.ArgumentParser(
        prog="oversight-mcp",
        description="Serves Oversight's actions over MCP, on standard input and output. "
        "It needs OVERSIGHT_URL and OVERSIGHT_KEY.",
    )
    line.add_argument("--config", type=Path, metavar="FILE", help="a TOML file")
    line.add_argument("--run", metavar="KEY", help="go on with this run, across restarts")
    line.add_argument("--task", help="the task whose checks and budget apply")
    line.add_argument("--wait", type=float, metavar="S", help="seconds before a pending id")
    line.add_argument("--read-only", metavar="A,B", help="upstream tools that need no gate")
    line.add_argument(
        "--observe", action="store_true", help="run upstream calls at once, and only report them"
    )
    line.add_argument("command", nargs="*", help="after --: the MCP server to stand in front of")
    return line


def main() -> None:
    options = parser().parse_args()
    if find_spec("mcp") is None:
        sys.exit("oversight-mcp needs the `mcp` extra: install oversight-client[mcp].")

    given = {name: getattr(options, name) for name in ("run", "task", "wait")}
    upstream: dict[str, Any] = {"command": options.command} if options.command else {}
    if options.read_only:
        upstream["read_only"] = [name.strip() for name in options.read_only.split(",")]
    logging.basicConfig(format="oversight-mcp: %(message)s")
    try:
        try:
            set_here = {name: value for name, value in given.items() if value is not None}
            asyncio.run(_serve(read_config(options.config, set_here, upstream), options.observe))
        except* OversightError as errors:
            sys.exit(f"oversight-mcp: {first_of(errors)}")
    except KeyboardInterrupt:
        sys.exit(130)


async def _serve(config: Config, observe: bool) -> None:
    from mcp.server.lowlevel import NotificationOptions
    from mcp.server.stdio import stdio_server

    from oversight_client.mcp._gateway import serving
    from oversight_client.mcp._observing import observing

    serve = observing if observe else serving
    async with (
        serve(AsyncOversight(observe=observe), config) as server,
        stdio_server() as (reader, writer),
    ):
        options = server.create_initialization_options(NotificationOptions(tools_changed=True))
        await server.run(reader, writer, options)
