import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "oversight.settings")
anything = get_asgi_application()

# These need the apps to be loaded.
from approvals.api.sizes import BodyLimitMiddleware  # noqa: E402
from approvals.api.waiting import WaitMiddleware  # noqa: E402
from oversight.pooled import PooledHandler  # noqa: E402

api = WaitMiddleware(PooledHandler("api"))
pages = PooledHandler("pages")


async def route(scope: Any, receive: Any, send: Any) -> None:
    if scope["path"].startswith("/api/"):
        await api(scope, receive, send)
    else:
        await (pages if _is_plain_page(scope) else anything)(scope, receive, send)


def _is_plain_page(scope: Any) -> bool:
    """Forms and single sign-on may wait for another server, so each gets a thread of its own."""
    return scope["method"] == "GET" and not scope["path"].startswith("/sign-in")


application = BodyLimitMiddleware(route)
