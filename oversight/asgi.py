import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "oversight.settings")
django_application = get_asgi_application()

from approvals.api.waiting import WaitMiddleware  # noqa: E402 - needs the apps to be loaded

application = WaitMiddleware(django_application)
