import pytest


@pytest.mark.django_db
def test_health_is_200_under_any_host_name_while_the_database_answers(client):
    response = client.get("/healthz", headers={"host": "10.1.2.3:8000"})
    assert (response.status_code, response.json()) == (200, {"status": "ok"})
