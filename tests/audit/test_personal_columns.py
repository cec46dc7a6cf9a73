"""`approvals/models/personal.py` against the real tables, and against what erasure does."""

from datetime import timedelta

from django.apps import apps
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import CASCADE, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from approvals import models
from approvals.engine import scrubbing
from approvals.models.personal import Kind, columns_of
from approvals.services.access import accounts
from approvals.services.access.links import link_issue
from approvals.services.overview.figures import figures_catch_up
from approvals.services.privacy.retention import sign_ins_forget_expired
from tests.access.helpers import Stranger
from tests.audit.test_erase import ADDRESS, erase, run  # noqa: F401 - a fixture
from tests.notifications.channels import mail
from tests.support.catalogs import charge
from tests.support.commands import tables_that_hold


def test_every_column_of_every_table_is_classed_once(db):
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT table_name, column_name FROM information_schema.columns "
            "WHERE table_schema = current_schema() AND table_name <> 'django_migrations'"
        )
        stored = cursor.fetchall()
    classed = [
        (model._meta.db_table, model._meta.get_field(name).column)
        for model, names in columns_of(*Kind).items()
        for name in names
    ]
    assert set(stored) - set(classed) == set(), "Class these in approvals/models/personal.py"
    assert sorted(classed) == sorted(stored)


def test_no_column_that_is_classed_as_not_personal_holds_anyone(run):  # noqa: F811
    Stranger().sign_in("olga")
    figures_catch_up()
    assert [
        (model.__name__, name)
        for model, names in columns_of(Kind.NOT_PERSONAL).items()
        for name in names
        if model._default_manager.alias(said=Cast(name, TextField()))
        .filter(said__iregex="byron|marylebone|olga")
        .exists()
    ] == []


def test_erasure_knows_every_table_that_needs_code_of_its_own():
    assert columns_of(Kind.MESSAGE).keys() == {
        models.Delivery,
        models.Callback,
        models.Observation,
        Session,
    }
    assert columns_of(Kind.MESSAGE)[models.Callback] == ["body"]
    assert columns_of(Kind.DEFINITION).keys() == {models.CatalogVersion, models.Declaration}
    copies = columns_of(Kind.STEP_KEY)
    assert copies.keys() - {*scrubbing.DELETED} == {models.Step, models.Escalation}
    assert copies[models.Escalation] == ["step_key"]


def test_what_belongs_to_an_account_is_deleted_with_it():
    def goes_with_a_user(model):
        owners = (
            field.related_model
            for field in model._meta.concrete_fields
            if field.is_relation and field.remote_field.on_delete is CASCADE
        )
        return model is models.User or any(map(goes_with_a_user, owners))

    assert columns_of(Kind.ACCOUNT).keys() <= set(filter(goes_with_a_user, apps.get_models()))


def test_a_member_of_staff_goes_from_labels_of_keys_and_from_reminders(site):
    site.apply(notify=[mail(to="olga@example.com", after="7d")])
    site.approve(site.agent.start(charge()), "charge")
    accounts.key_issue(accounts.COMMAND_LINE, models.Agent.objects.get(), label="Olga's laptop")
    assert {"reminder", "apikey"} <= tables_that_hold("olga")
    assert "1 api key" in erase("--staff", "olga", "--yes").output
    assert tables_that_hold("olga") == {"catalogversion"}


def test_what_a_sign_in_leaves_is_deleted_once_it_has_expired(site):
    def left():
        sign_ins_forget_expired()
        return [one.objects.exists() for one in (Session, models.SignInCounter, models.SignInLink)]

    link_issue(accounts.COMMAND_LINE, models.User.objects.get(username="mia"))
    Stranger().sign_in("olga")
    Stranger().sign_in("sam", "a wrong guess")
    assert left() == [True] * 3
    site.skip(Session.objects.latest("expire_date").expire_date - timezone.now() + timedelta(7))
    assert left() == [False] * 3
