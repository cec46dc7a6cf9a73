"""The SDK's server, made anew for each request with the tools of that request's key."""

import asyncio
from typing import Any

from django.conf import settings
from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from pydantic import BaseModel

from approvals.api.asgi import Application, Receive, Send
from approvals.api.mcp import tools
from approvals.api.mcp.calls import Calls
from approvals.api.mcp.inside import Inside
from approvals.api.waiting import WaitMiddleware
from oversight_client._models import Action


class Admitted(BaseModel):
    """The door's `Admission`, in the client's terms."""

    actions: list[Action]
    wait: float


def application_for(
    api: WaitMiddleware, scope: dict[str, Any], admission: bytes, gone: asyncio.Future[None]
) -> Application:
    admitted = Admitted.model_validate_json(admission)
    actions = {action.name: action for action in admitted.actions}
    calls = Calls(Inside(api, scope, gone), actions, admitted.wait)

    async def list_tools(context: object, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=tools.offered(actions))

    async def call_tool(
        context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        return await calls.answer(params.name, params.arguments or {}, context.meta or {})

    server = Server(
        "oversight",
        version="2.0.0",
        instructions=tools.INSTRUCTIONS,
        get_tool_input_schema=lambda name: actions[name].args if name in actions else None,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )

    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        # The size of the body, the host and the origin have been checked by now.
        manager = StreamableHTTPSessionManager(
            server,
            stateless=True,
            json_response=True,
            max_request_body_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
        )
        async with manager.run():
            await manager.handle_request(scope, receive, send)  # type: ignore[arg-type]

    return application
