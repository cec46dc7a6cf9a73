"""An MCP server with any tools: those in FOLDER/tools.json. It notes each call in FOLDER/calls."""

import asyncio
import json
import os
import socket
import sys
from pathlib import Path

from mcp import MCPError, types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ToolsListChanged

folder, bus = Path(sys.argv[1]), InMemorySubscriptionBus()


async def list_tools(context, params):
    schemas = json.loads((folder / "tools.json").read_text())
    tools = [types.Tool(name=name, input_schema=schema) for name, schema in schemas.items()]
    return types.ListToolsResult(tools=tools)


async def call_tool(context, params):
    args = params.arguments or {}
    with (folder / "calls").open("a") as calls:
        print(json.dumps([params.name, args]), file=calls)
    if "die" in args:
        os._exit(1)
    if "code" in args:
        raise MCPError(args["code"], args["error"])
    if params.name == "announce":
        await bus.publish(ToolsListChanged())
        await context.session.send_tool_list_changed()
    text = types.TextContent(text=args.get("error", "Made."))
    return types.CallToolResult(content=[text], is_error="error" in args)


server = Server(
    "scripted",
    on_list_tools=list_tools,
    on_call_tool=call_tool,
    on_subscriptions_listen=ListenHandler(bus),
)


async def over_pipes():
    (folder / "pid").write_text(str(os.getpid()))
    async with stdio_server() as (reader, writer):
        await server.run(reader, writer, server.create_initialization_options())


def over_http_with_sessions():
    import uvicorn
    from starlette.responses import Response

    app = server.streamable_http_app()

    async def older(scope, receive, send):
        headers = dict(scope.get("headers", ()))
        if session := headers.get(b"mcp-session-id"):
            (folder / "session").write_bytes(session)
        is_newer = headers.get(b"mcp-method") == b"server/discover"
        await (Response(status_code=400) if is_newer else app)(scope, receive, send)

    listener = socket.create_server(("127.0.0.1", 0))
    (folder / "url").write_text(f"http://127.0.0.1:{listener.getsockname()[1]}/mcp")
    uvicorn.Server(uvicorn.Config(older, log_level="error")).run([listener])


if sys.argv[2:]:
    over_http_with_sessions()
else:
    asyncio.run(over_pipes())
