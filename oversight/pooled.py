"""Django under ASGI, on threads that last.

Django's own handler starts a thread for each request and changes threads several times on the way,
which took as long as all the rest of an API call.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import connections

THREADS = 8


class PooledHandler(ASGIHandler):
    """Since its threads are few, it cannot crowd out other handlers."""

    def __init__(self, name: str) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix=name)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        loop = asyncio.get_running_loop()
        response = await loop.run_in_executor(self._threads, self._respond, scope, body)
        if response.streaming:
            await self._stream(response, receive, send)
        else:
            await self.send_response(response, send)

    def _respond(self, scope: Any, body: IO[bytes]) -> Any:
        with body:
            signals.request_started.send(sender=type(self), scope=scope)
            request, refusal = self.create_request(scope, body)
            response: Any = refusal if request is None else self.get_response(request)
            # Either gives the database connection back.
            if response.streaming:
                connections.close_all()
            else:
                response.close()
        return response

    async def _stream(self, response: Any, receive: Any, send: Any) -> None:
        """On a thread of its own, so that a slow reader holds none of the few."""
        async with ThreadSensitiveContext():
            sending = asyncio.create_task(self.send_response(response, send))
            leaving = asyncio.create_task(receive())  # After the body, only a disconnect can come.
            leaving.add_done_callback(lambda _: sending.cancel())
            try:
                await asyncio.wait([sending])
            finally:
                leaving.cancel()
                await sync_to_async(response.close)()
        if not sending.cancelled():
            sending.result()
