from django.urls import include, path

from oversight.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("api/v1/", include("approvals.api.urls")),
    path("", include("approvals.views.urls")),
]

handler403 = "approvals.views.errors.forbidden"
handler404 = "approvals.views.errors.not_found"
