from tests.notifications.channels import SECRET, chat, hook, log, mail
from tests.pages.visitors import Visitor
from tests.support.catalogs import charge

PATH = "/notifications"


def test_the_log_shows_status_tries_error_and_next_try_but_no_secret(site, post, receiver):
    post.notify(hook(), mail(to="desk@example.com"))
    receiver.answer(503)
    run = site.agent.start(charge("<b>7</b>"))
    post.work()
    page = Visitor("sam").get(PATH)
    for words in ("Charge order <b>7</b> Retrying", "1 try Next try", "503 Service Unavailable"):
        assert words in page
    assert "Sent approval.requested desk@example.com by mail" in page
    assert page.links_to(f"/runs/{run.id}/steps/charge")
    assert not any(text in page.html for text in ("<b>7", "pathsecret", SECRET, receiver.url))
    assert "Nobody is alerted to approval.no_approver" in page
    assert "desk@example.com" not in Visitor("sam").get(PATH, status="waiting")
    assert "Retrying" not in Visitor("sam").get(PATH, channel="mail")


def test_only_a_managers_post_tests_a_channel_or_sends_again(site, post, receiver):
    post.notify(chat())
    receiver.answer(403)
    site.agent.start(charge())
    post.work()
    again, manager = f"{PATH}/chat/resend/{log()[0].id}", Visitor("mia")
    for path in (again, f"{PATH}/mail/test"):
        assert path in manager.get(path).html
        assert path not in Visitor("olga").get(PATH).html
        Visitor("olga").post(path, expect=403)
    assert [one.status for one in log()] == ["failed"]

    assert "Sending 1 notification again." in manager.post(again)
    assert "A test is on its way to mia@example.com." in manager.post(f"{PATH}/mail/test")
    post.wait("2s")
    assert [one.status for one in log()] == ["sent", "sent"]


def test_a_nudge_says_who_is_told_and_a_second_one_says_to_wait(site, post):
    post.notify(mail())
    run, support = site.agent.start(charge()), Visitor("sam")
    path = f"/runs/{run.id}/steps/charge/nudge"
    assert f'action="{path}"' in support.get(path.removesuffix("/nudge")).html
    assert "on its way to olga@example.com, mia@example.com" in support.post(path)
    assert "sam has just nudged the approvers" in support.post(path)
    assert "sam nudged the approvers" in support.get(f"/runs/{run.id}/history")


def test_the_log_costs_the_same_queries_however_long_it_is(site, post):
    post.notify(mail(), hook())
    site.agent.start(charge())
    manager = Visitor("mia")
    few = manager.queries(PATH)
    for order in range(20):
        site.agent.start(charge(str(order)))
    assert manager.queries(PATH) == few
    assert "Next page" in manager.get(PATH)
