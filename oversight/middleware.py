from typing import Any

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.middleware.common import CommonMiddleware
from whitenoise.middleware import WhiteNoiseMiddleware


class KnownHostsMiddleware(CommonMiddleware):
    def process_request(self, request: HttpRequest) -> Any:
        # Load balancers and Prometheus ask by IP address.
        if request.path in ("/healthz", "/readyz", "/metrics"):
            return None
        try:
            return super().process_request(request)
        except DisallowedHost:
            return HttpResponseBadRequest(
                "Oversight does not answer under this host name. "
                "Set OVERSIGHT_BASE_URL to the address that people and agents use.\n",
                content_type="text/plain",
            )


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> HttpResponse:
        """Sends the file whole: under ASGI, Django warns about each stream from a plain file."""
        found = static_file.get_response(request.method, request.META)
        response = HttpResponse(status=int(found.status), headers=dict(found.headers))
        if found.file:
            with found.file as file:
                response.content = file.read()
        return response
