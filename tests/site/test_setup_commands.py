"""`apply`, `agent add` and `user add`, as an administrator runs them."""

import pytest

from approvals import models
from approvals.services.access.accounts import key_use
from oversight.demo.site import CATALOG

SMALL_CATALOG = """\
version: 1
actions:
  print_label:
    effect: irreversible
    executor: agent
    args: {required: [order_id], properties: {order_id: {type: string}}}
    identity: [order_id]
"""


def refusal(process, status=1):
    assert (process.returncode, process.stdout) == (status, "")
    assert "Traceback" not in process.stderr
    return process.stderr


def last_line(process):
    assert process.returncode == 0
    return process.stdout.splitlines()[-1]


def test_apply_makes_a_version_only_when_the_file_has_changed(processes, tmp_path):
    assert last_line(processes.run("apply", CATALOG, "--check")).endswith("Nothing was changed.")
    assert not models.CatalogVersion.objects.exists()
    applied = processes.run("apply", CATALOG, env={"SHOP_URL": "", "SHOP_SMTP_PORT": "25"})
    assert last_line(applied) == "Version 1 is now current."
    assert "Connection shop needs the environment variable SHOP_URL" in applied.stderr
    assert "Connection mail" not in applied.stderr
    assert processes.run("apply", CATALOG).stdout == "No changes.\nVersion 1 is still current.\n"

    (file := tmp_path / "saved on Windows.yaml").write_text(SMALL_CATALOG, "utf-16", newline="\r\n")
    changed = processes.run("apply", file)
    assert last_line(changed) == "Version 2 is now current."
    assert "print_label" in changed.stdout
    assert "charge_card" in changed.stdout


def test_apply_names_the_file_and_the_line_of_a_problem_and_stores_nothing(processes, tmp_path):
    (file := tmp_path / "catalog.yaml").write_text(SMALL_CATALOG.replace("irreversible", "final"))
    message = refusal(processes.run("apply", file))
    assert f"{file}:4" in message
    assert "effect" in message
    assert "No such file" in refusal(processes.run("apply", tmp_path / "absent.yaml"))
    file.write_bytes(b"\x89PNG\r\n\x1a\n\x00\xff")
    assert str(file) in refusal(processes.run("apply", file))
    assert not models.CatalogVersion.objects.exists()


def test_agent_add_prints_a_key_with_the_given_limits_and_only_once(processes):
    added = processes.run("agent", "add", "billing", "--actions", "charge, ship", "--tasks", "pay")
    agent = key_use(last_line(added))
    assert (agent.name, agent.actions, agent.tasks) == ("billing", {"charge", "ship"}, {"pay"})
    assert "the catalog has no charge, pay, ship" in added.stderr
    assert not models.Agent.objects.get().may_declare

    assert "already" in refusal(processes.run("agent", "add", "Billing"))
    assert "will not do as a name" in refusal(processes.run("agent", "add", "two words"))
    assert models.ApiKey.objects.count() == 1


def test_an_agent_without_limits_may_be_allowed_to_declare(processes):
    agent = key_use(last_line(processes.run("agent", "add", "free", "--may-declare")))
    assert (agent.actions, agent.tasks) == (None, None)
    assert models.Agent.objects.get().may_declare


def test_user_add_with_token_prints_a_token_and_sets_no_password(processes):
    options = "--role operator --role admin --group finance --email ada@example.com --token"
    person = key_use(last_line(processes.run("user", "add", "ada", *options.split())))
    assert (person.roles, person.groups) == ({"operator", "admin"}, {"finance"})
    assert person.email == "ada@example.com"
    assert not models.User.objects.get().has_usable_password()
    assert "already" in refusal(processes.run("user", "add", "ADA", "--role", "viewer"))


def test_user_add_takes_a_password_from_standard_input_or_makes_one(processes):
    given = processes.run("user", "add", "ada", "--role", "viewer", stdin="plum tree ladder\r\n")
    assert models.User.objects.get(username="ada").check_password("plum tree ladder")
    assert "plum" not in given.log
    made = last_line(processes.run("user", "add", "bo", "--role", "viewer"))
    assert models.User.objects.get(username="bo").check_password(made)


@pytest.mark.parametrize(
    ("options", "password", "status", "cause"),
    [
        ("", "", 2, "--role"),
        ("--role boss", "", 2, "invalid choice: 'boss'"),
        ("--role viewer --email nowhere", "", 1, "'nowhere' is not an email address"),
        ("--role viewer --group a,b", "", 1, "'a,b' will not do as a name"),
        ("--role viewer", "1234", 1, "too short"),
    ],
)
def test_user_add_names_what_is_wrong_and_adds_nobody(processes, options, password, status, cause):
    added = processes.run("user", "add", "ada", *options.split(), stdin=password)
    assert cause in refusal(added, status)
    assert not models.User.objects.exists()
