import psycopg
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from oversight.database.direct import connect_directly


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        with connect_directly() as database:
            database.execute("SELECT 1")
    except psycopg.Error:
        return JsonResponse({"status": "database unreachable"}, status=503)
    return JsonResponse({"status": "ok"})
