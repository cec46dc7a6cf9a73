"""The API's routes, and its OpenAPI document."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.operation import Operation

from approvals.api import (
    actions,
    batches,
    books,
    callbacks,
    files,
    lists,
    observations,
    pauses,
    queue,
    requests,
    rewinds,
    runs,
    steps,
    things,
)
from approvals.api.parsing import StrictJsonParser
from approvals.api.problems import MEDIA_TYPE, Problem, problem, problem_for

PROBLEM = {
    "description": "An RFC 9457 problem.",
    "content": {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}},
}


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return str(operation.view_func.__name__)

    def get_openapi_schema(self, **options: Any) -> Any:
        document = super().get_openapi_schema(**options)
        document["components"]["schemas"]["Problem"] = Problem.model_json_schema()
        for methods in document["paths"].values():
            for operation in methods.values():
                operation["responses"] |= {"4XX": PROBLEM, "503": PROBLEM}
        return document


api = Api(
    title="Oversight",
    version="2.0.0",
    urls_namespace="api",
    parser=StrictJsonParser(),
    docs_url=None,  # Ninja's page loads its scripts from elsewhere.
)
for kind in (Exception, Http404, HttpError, ValidationError, AuthenticationError):
    api.add_exception_handler(kind, problem_for)
for module in (
    runs,
    batches,
    steps,
    files,
    lists,
    queue,
    requests,
    actions,
    observations,
    pauses,
    things,
    books,
    rewinds,
    callbacks,
):
    api.add_router("", module.router)


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    hint = " Routes have no trailing slash." if request.path.endswith("/") else ""
    return problem(404, "route_not_found", f"There is no such route.{hint}")


def _with_405_as_problem(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def answer(request: HttpRequest, **parts: str) -> HttpResponse:
        response = view(request, **parts)
        if response.status_code == 405:
            allowed = response["Allow"]
            response = problem(405, "method_not_allowed", f"This route takes {allowed}.")
            response["Allow"] = allowed
        return response

    return answer


routes: Any = api.urls
for route in routes[0]:
    route.callback = _with_405_as_problem(route.callback)
urlpatterns = [path("", routes), re_path("", no_such_route)]
