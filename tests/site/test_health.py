import pytest
from django.db import connection

from oversight.database.direct import connect_directly


@pytest.mark.django_db
def test_health_is_200_under_any_host_name_while_the_database_answers(client):
    response = client.get("/healthz", headers={"host": "10.1.2.3:8000"})
    assert (response.status_code, response.json()) == (200, {"status": "ok"})


def test_the_first_query_after_every_pooled_connection_died_succeeds(transactional_db):
    connection.close()
    pool = connection.pool
    pooled = [pool.getconn() for _ in range(12)]
    with connect_directly() as admin:
        for each in pooled:
            pid = each.info.backend_pid
            pool.putconn(each)
            admin.execute("SELECT pg_terminate_backend(%s, 10000)", [pid])
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
        assert cursor.fetchone() == (1,)


def test_a_browser_and_the_orm_work_in_one_test(processes, page, django_user_model):
    page.goto(f"{processes.web().url}/healthz")
    assert '"ok"' in page.content()
    assert django_user_model.objects.count() == 0
