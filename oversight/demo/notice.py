"""Tells the console's templates whether this is the demo."""

from django.conf import settings
from django.http import HttpRequest


def context(request: HttpRequest) -> dict[str, str]:
    return {"demo_shop_url": settings.DEMO_SHOP_URL}
