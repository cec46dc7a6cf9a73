"""`/metrics`. All of it comes from the servers, so any web process answers for the installation."""

import hmac
from collections.abc import Iterator

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CollectorRegistry
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.exposition import choose_encoder
from prometheus_client.registry import Collector

from approvals.selectors.operations.metrics import Metric, current_metrics
from oversight.health import redis_answers


class Metrics(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        for metric in (
            *current_metrics(),
            Metric("redis_up", "Whether Redis answers", redis_answers()),
        ):
            name = f"oversight_{metric.name}"
            if isinstance(metric.value, dict):
                family = GaugeMetricFamily(name, metric.meaning, labels=[metric.label])
                for label, value in metric.value.items():
                    family.add_metric([label], value)
                yield family
            else:
                yield GaugeMetricFamily(name, metric.meaning, value=metric.value)


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        return _plain(404, "Metrics are off. Set OVERSIGHT_METRICS_TOKEN to switch them on.")
    given = request.headers.get("Authorization", "").encode(errors="replace")
    if not hmac.compare_digest(given, f"Bearer {settings.METRICS_TOKEN}".encode()):
        response = _plain(401, "Send OVERSIGHT_METRICS_TOKEN as `Authorization: Bearer …`.")
        response["WWW-Authenticate"] = "Bearer"
        return response
    registry = CollectorRegistry()
    registry.register(Metrics())
    encode, media_type = choose_encoder(request.headers.get("Accept", ""))
    try:
        return HttpResponse(encode(registry), content_type=media_type)
    except DatabaseError:
        return _plain(503, "The database did not answer.")


def _plain(status: int, text: str) -> HttpResponse:
    return HttpResponse(f"{text}\n", status=status, content_type="text/plain; charset=utf-8")
