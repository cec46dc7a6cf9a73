import os
import subprocess
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from approvals.services.access.accounts import key_use
from oversight import sign_in
from oversight.errors import SetupError
from tests.access.helpers import Stranger, add_app, user, who
from tests.pages.visitors import Visitor

SSO = {
    "OVERSIGHT_OIDC_ISSUER": "https://id.example.com/",
    "OVERSIGHT_OIDC_CLIENT_ID": "oversight",
    "OVERSIGHT_OIDC_CLIENT_SECRET": "hush",
    "OVERSIGHT_OIDC_ROLES": " operator = CN=Finance,OU=Groups ; admin=IT;viewer=IT; ",
}


@pytest.fixture
def environ(monkeypatch):
    def set_all(variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)

    return set_all


def oversight(line):
    out = StringIO()
    call_command(*line.split(), stdout=out, stderr=StringIO())
    return out.getvalue().strip()


def test_single_sign_on_is_read_from_the_environment(environ):
    assert sign_in.single_sign_on() is None
    environ(SSO)
    sso = sign_in.single_sign_on()
    assert sso.roles_for(["CN=Finance,OU=Groups"]) == ["operator"]
    assert sso.roles_for(["IT"]) == ["admin", "viewer"]
    assert "hush" not in repr(sso)


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"OVERSIGHT_SSO_ONLY": "on"}, "also needs OVERSIGHT_OIDC_ISSUER"),
        ({**SSO, "OVERSIGHT_OIDC_ROLES": ""}, "also needs OVERSIGHT_OIDC_ROLES"),
        ({**SSO, "OVERSIGHT_OIDC_ROLES": "boss=IT"}, "names 'boss'"),
        ({**SSO, "OVERSIGHT_OIDC_GROUPS": "finance"}, "OVERSIGHT_OIDC_GROUPS must look like"),
        ({**SSO, "OVERSIGHT_OIDC_ISSUER": "http://id.example.com"}, "https://"),
        ({"OVERSIGHT_SECOND_FACTOR": "yes"}, "optional, required, always"),
        ({"OVERSIGHT_SMTP_URL": "smtp://mail.example.com"}, "OVERSIGHT_MAIL_FROM"),
        ({"OVERSIGHT_SMTP_URL": "imap://me:hush@example.com:1"}, "must look like"),
    ],
)
def test_a_bad_setting_is_named(environ, variables, cause):
    environ(variables)
    with pytest.raises(SetupError, match=cause) as raised:
        (sign_in.single_sign_on(), sign_in.second_factor(), sign_in.mail_server())
    assert "hush" not in str(raised.value)


def test_mail_uses_tls_unless_told_otherwise(environ):
    environ({"OVERSIGHT_SMTP_URL": "smtp://me:p%40ss@example.com", "OVERSIGHT_MAIL_FROM": "a@b.c"})
    server = sign_in.mail_server()
    assert (server["port"], server["use_tls"], server["password"]) == (587, True, "p@ss")


def test_the_command_line_lets_someone_back_in_who_has_lost_everything(site):
    add_app(Visitor("olga"))
    oversight("user reset-factors olga")
    olga, password = Stranger(), "plum tree ladder"
    olga.post(oversight("user link OLGA"), password=password, password_again=password)
    assert who(olga) == "olga"
    with pytest.raises(CommandError, match="no person 'nobody'"):
        oversight("user link nobody")


def test_the_command_line_changes_and_lists_people(site):
    oversight("user change olga --role admin --group finance")
    oversight("user deactivate sam")
    listed = oversight("user list")
    assert "olga\tactive\tadmin\tfinance\tolga@example.com" in listed
    assert "sam\tdeactivated" in listed
    oversight("user change olga --group=")
    assert user("olga").groups == ()


def test_tokens_from_the_command_line_expire(site, settings, environ):
    environ({"OVERSIGHT_PERSONAL_TOKEN_DAYS": ""})
    settings.PERSONAL_TOKEN_DAYS = sign_in.token_days()
    usual = oversight("user add ben --role viewer --token")
    brief = oversight("user token ben --days 1")
    site.skip("89d")
    assert (key_use(usual).name, key_use(brief)) == ("ben", None)
    site.skip("2d")
    assert key_use(usual) is None


def test_the_command_line_rotates_and_refuses_an_agents_keys(site):
    new = oversight("agent rotate shopper --overlap 0")
    assert (key_use(site.agent.key), key_use(new).name) == (None, "shopper")
    oversight("agent deactivate shopper")
    assert (key_use(new), oversight("agent list")) == (None, "shopper\tdeactivated")


@pytest.mark.slow
def test_a_worker_loads_none_of_the_libraries_that_signing_in_needs():
    script = (
        "import sys, django; django.setup(); import approvals.workers.pool; "
        "print(*{'fido2', 'jwt', 'oauthlib', 'qrcode', 'requests'} & set(sys.modules))"
    )
    variables = {**os.environ, **SSO, "DJANGO_SETTINGS_MODULE": "oversight.settings"}
    loaded = subprocess.check_output([sys.executable, "-c", script], env=variables, text=True)
    assert loaded.split() == []
