import re

import httpx
import pytest
from django.contrib.sessions.models import Session
from django.db.models import F

from approvals import models
from approvals.services.access.accounts import COMMAND_LINE
from approvals.services.access.links import link_issue
from tests.access.helpers import Stranger, add_app, events, secret_on, user, who, whole_record
from tests.pages.visitors import Visitor
from tests.support.commands import tables_that_hold
from tests.support.oversight import PASSWORD
from tests.support.processes import wait_for

NEW = {"password": "plum tree ladder", "password_again": "plum tree ladder"}


def link_in(mail):
    return re.search(r"http\S+", mail["text"])[0]


def test_five_failures_lock_a_name_for_five_minutes_however_it_is_asked_for(site):
    for number, name in enumerate(["olga", "OLGA", "Olga", " olga", "olgA"]):
        browser = Stranger(REMOTE_ADDR=f"127.0.0.{number + 2}", HTTP_HOST=f"localhost:{number + 1}")
        assert "do not match" in browser.sign_in(name, "a wrong guess")
    olga = Stranger()
    assert "Too many failed attempts" in olga.sign_in("olga")
    assert who(olga) is None
    assert [event.payload["user"] for event in events("sign_in.locked")] == ["olga"]
    site.skip("301s")
    olga.sign_in("olga")
    assert who(olga) == "olga"
    assert events("sign_in.succeeded")[0].actor == "olga"


def test_an_address_that_tries_many_names_is_locked_and_the_names_stay_off_the_record(site):
    for number in range(20):
        Stranger().sign_in(f"typed-by-mistake-{number}")
    assert "Too many" in Stranger().sign_in("olga")
    assert len(events("sign_in.locked")) == 1
    assert "typed-by-mistake" not in whole_record()
    assert "Too many" not in Stranger(REMOTE_ADDR="127.0.0.9").sign_in("olga")


def test_web_processes_share_the_count_without_redis(committing_site, processes, scratch_dir):
    no_redis = {"REDIS_URL": f"unix://{scratch_dir}/no-redis.sock"}
    urls = [processes.web(env=no_redis).url for _ in range(2)]

    def attempt(url, name, password):
        with httpx.Client(base_url=url, trust_env=False, timeout=30) as http:
            token = http.get("/sign-in").cookies["oversight_csrf"]
            typed = {"username": name, "password": password, "csrfmiddlewaretoken": token}
            return http.post("/sign-in", data=typed)

    for number in range(5):
        assert "do not match" in attempt(urls[number % 2], "olga", "wrong").text
    assert all("Too many" in attempt(url, "olga", PASSWORD).text for url in urls)
    assert attempt(urls[0], "mia", PASSWORD).status_code == 302


@pytest.mark.parametrize("then", ["https://example.com/", "//example.com", "/\\example.com", "x"])
def test_signing_in_never_leads_to_another_site(site, then):
    typed = {"username": "olga", "password": PASSWORD, "next": then}
    assert Stranger().client.post("/sign-in", typed)["Location"] == "/"


def test_a_session_ends_on_time_however_busy_it_is(site, settings):
    settings.SESSION_COOKIE_AGE = 3600
    olga = Visitor("olga")
    site.skip("50m")
    olga.post("/account", theme="dark")
    site.skip("11m")
    assert who(olga) is None


def test_an_invitation_is_shown_once_without_mail_and_works_once(admin):
    shown = admin.post("/admin/people/invite", name="ben", roles="operator", new_groups="finance")
    url, ben = secret_on(shown), Stranger()
    assert "Mail is not set up" in shown
    assert "ben" in ben.get(url)
    assert "differ" in ben.post(url, expect=422, **{**NEW, "password_again": "other"})
    assert "too common" in ben.post(url, expect=422, password="password", password_again="password")
    ben.post(url, **NEW)
    assert (who(ben), user("ben").groups) == ("ben", ("finance",))
    assert "was used" in Stranger().post(url, expect=404, **NEW)
    assert url.partition("=")[2] not in whole_record()


def test_an_invitation_is_mailed_and_not_shown_and_it_expires(site, admin, mailbox):
    said = admin.post("/admin/people/invite", name="ben", roles="viewer", email="ben@example.com")
    assert "Mailed a link to ben@example.com" in said
    assert "token=" not in said.html
    (mail,) = mailbox()
    site.skip("6d")
    Stranger().get(link_in(mail))
    site.skip("2d")
    Stranger().get(link_in(mail), expect=404)


def test_an_invitation_that_cannot_be_mailed_is_shown(admin, mailbox, settings):
    settings.MAIL_SERVER["use_tls"] = True  # which the shop's server does not offer
    shown = admin.post("/admin/people/invite", name="ben", roles="viewer", email="ben@example.com")
    assert "did not take the message" in shown
    Stranger().get(secret_on(shown))


def test_a_new_link_or_a_new_address_ends_the_earlier_link(admin):
    first, second = (link_issue(COMMAND_LINE, user("olga")).url for _ in range(2))
    Stranger().get(first, expect=404)
    Stranger().get(second)
    admin.post(f"/admin/people/{user('olga').id}/edit", roles="operator", email="o@example.com")
    Stranger().get(second, expect=404)


def test_a_reset_tells_nobody_who_has_an_account_and_ends_other_sessions(site, mailbox):
    earlier, olga = Visitor("olga"), Stranger(HTTP_HOST="localhost:1")
    pages = [olga.post("/sign-in/forgotten", who=it) for it in ("nobody", "OLGA@example.com")]
    assert pages[0].text == pages[1].text
    (mail,) = wait_for(mailbox)
    assert link_in(mail).startswith("http://127.0.0.1:8000/")
    olga.post(link_in(mail), **NEW)
    assert (who(olga), who(earlier)) == ("olga", None)


def test_a_reset_is_retried_from_the_outbox_which_never_holds_its_link(site, shop, mailbox, caplog):
    Stranger().post("/sign-in/forgotten", who="olga")
    assert (shop.mailbox, models.SignInLink.objects.count()) == ([], 0)
    shop.mail.answer("mail", 451)
    assert mailbox() == []
    assert "did not take the message" in Visitor("mia").get("/notifications")
    site.skip("7s")
    (mail,) = mailbox()
    secret, log = link_in(mail).partition("=")[2], Visitor("mia").get("/notifications?status=sent")
    assert "Password reset for olga" in log
    assert (tables_that_hold(secret), secret in log.html + caplog.text) == (set(), False)
    Stranger().get(link_in(mail))


@pytest.mark.parametrize(
    "change", [{"email": "o@example.com"}, {"is_active": False}, {"sso_identity": "corp olga"}]
)
def test_a_reset_is_not_mailed_once_the_account_has_changed(site, mailbox, change):
    Stranger().post("/sign-in/forgotten", who="olga")
    models.User.objects.filter(username="olga").update(**change)
    assert (mailbox(), models.SignInLink.objects.count()) == ([], 0)
    assert models.Delivery.objects.get().status == "skipped"


def test_a_reset_waits_for_a_worker_that_knows_the_mail_server(live, shop, mailbox):
    Stranger().post("/sign-in/forgotten", who="olga")
    unaware = live.start_worker()
    unaware.wait_for_log("OVERSIGHT_SMTP_URL is not set for the worker")
    unaware.stop()
    models.Delivery.objects.update(due_at=F("created_at"))
    server = f"smtp+plain://127.0.0.1:{shop.smtp_port}"
    live.processes.worker(
        env={"OVERSIGHT_SMTP_URL": server, "OVERSIGHT_MAIL_FROM": "o@example.com"}
    )
    (mail,) = wait_for(lambda: shop.mailbox)
    Stranger().get(link_in(mail))


def test_resets_are_throttled(site, mailbox):
    pages = [Stranger().post("/sign-in/forgotten", who="olga") for _ in range(4)]
    assert ["too often" in page for page in pages] == [False, False, False, True]
    wait_for(lambda: len(mailbox()) == 3)


def test_without_mail_the_reset_page_says_whom_to_ask(site):
    assert "oversight user link" in Stranger().post("/sign-in/forgotten", who="olga")
    assert not models.SignInLink.objects.exists()


def test_a_link_does_not_get_past_a_second_factor(site):
    add_app(Visitor("olga"))
    browser = Stranger()
    asked = browser.post(link_issue(COMMAND_LINE, user("olga")).url, **NEW)
    assert (asked.path, who(browser)) == ("/sign-in/second-factor", None)


def test_changing_a_password_takes_the_old_one_and_signs_out_other_browsers(site):
    here, elsewhere = Visitor("olga"), Visitor("olga")
    wrong = here.post("/account/password", current_password="no", expect=422, **NEW)
    assert "not your current password" in wrong
    here.post("/account/password", current_password=PASSWORD, **NEW)
    assert (who(here), who(elsewhere)) == ("olga", None)
    assert user("olga").check_password(NEW["password"])


def test_passwords_typed_after_a_sign_in_lapsed_are_not_kept_as_a_draft(site):
    Stranger().post("/account/password", current_password=PASSWORD, **NEW)
    (session,) = Session.objects.all()
    assert not re.search("plum|horse", str(session.get_decoded()))


def test_a_password_reset_ends_the_lockout(site):
    for _ in range(5):
        Stranger().sign_in("olga", "a wrong guess")
    assert "Too many failed attempts" in Stranger().sign_in("olga")
    link = link_issue(COMMAND_LINE, user("olga")).url
    Stranger().post(link, **NEW)
    olga = Stranger()
    olga.sign_in("olga", NEW["password"])
    assert who(olga) == "olga"
