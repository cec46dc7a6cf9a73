import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "oversight.settings")
pages = get_asgi_application()

# These need the apps to be loaded.
from approvals.api.sizes import BodyLimitMiddleware  # noqa: E402
from approvals.api.waiting import WaitMiddleware  # noqa: E402
from oversight.pooled import PooledHandler  # noqa: E402

api = WaitMiddleware(PooledHandler())


async def route(scope: Any, receive: Any, send: Any) -> None:
    handler = api if scope["path"].startswith("/api/") else pages
    await handler(scope, receive, send)


application = BodyLimitMiddleware(route)
