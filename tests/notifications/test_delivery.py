from itertools import pairwise

import pytest

from approvals.notifications.outcomes import Outcome, Result
from approvals.saga.errors import Conflict, Forbidden, NotFound
from approvals.services.notifying.channels import channel_test, deliveries_send_again
from approvals.services.notifying.deliveries import (
    MAX_TRIES,
    deliveries_forget_old,
    parcel_hand_in,
    parcel_lease,
)
from tests.notifications.channels import HOOK_PATH, chat, hook, log, mail, person
from tests.support.catalogs import charge

DESK = "desk@example.com"


def start(site, count, first=0):
    return [site.agent.start(charge(str(order))) for order in range(first, first + count)]


def states(**where):
    return [(one.status, one.tries) for one in log(**where)]


def test_a_webhook_is_retried_under_one_id_and_signed_afresh(site, post, receiver):
    post.notify(hook())
    receiver.answer(500)
    receiver.answer(302, location="/elsewhere")
    start(site, 1)
    post.work()
    assert (states(), log()[0].last_error) == (
        [("pending", 1)],
        "The answer was 500 Internal Server Error",
    )
    post.wait("1m")
    assert states() == [("sent", 3)]
    assert len(receiver.events) == len(receiver.requests) == 3
    assert len({(one.headers["webhook-id"], one.body) for one in receiver.hooks}) == 1
    assert len({one.headers["webhook-timestamp"] for one in receiver.hooks}) == 3


def test_tries_are_bounded_and_a_manager_can_start_them_again(site, post, receiver):
    post.notify(hook())
    receiver.answer(503, times=MAX_TRIES)
    start(site, 1)
    post.wait("3d")
    assert states() == [("failed", MAX_TRIES)]
    gaps = [later.at - earlier.at for earlier, later in pairwise(receiver.requests)]
    assert gaps == sorted(gaps)

    with pytest.raises(Forbidden):
        deliveries_send_again(person("olga"), "hook", log()[0].id)
    assert deliveries_send_again(person("mia"), "hook", log()[0].id) == 1
    post.work()
    assert states() == [("sent", 1)]
    assert len({one.headers["webhook-id"] for one in receiver.hooks}) == 1
    with pytest.raises(Conflict):
        deliveries_send_again(person("mia"), "hook", log()[0].id)


def test_retry_after_rests_the_whole_channel(site, post, receiver):
    post.notify(hook())
    receiver.answer(429, retry_after=20)
    start(site, 2)
    post.wait("15s")
    assert len(receiver.requests) == 1
    post.wait("6s")
    assert states() == [("sent", 2), ("sent", 1)]


def test_a_410_switches_the_channel_off_until_someone_tests_it(site, post, receiver):
    post.notify(hook())
    receiver.answer(410)
    start(site, 2)
    post.wait("1h")
    assert states() == [("failed", 1), ("failed", 0)]
    channel_test(person("mia"), "hook")
    assert deliveries_send_again(person("mia"), "hook") == 2
    post.work()
    assert [one.status for one in log()] == ["sent"] * 3


def test_slack_gets_one_post_a_second(site, post, receiver):
    post.notify(chat())
    start(site, 4)
    post.wait("10s")
    assert len(receiver.posts) == 4
    assert all(later.at - earlier.at >= 1 for earlier, later in pairwise(receiver.requests))


def test_what_slack_or_a_mail_server_refuses_for_good_is_not_tried_again(
    site, shop, post, receiver
):
    post.notify(chat(), mail())
    receiver.answer(404, "channel_not_found")
    shop.mail.refuse("olga@example.com")
    start(site, 1)
    post.wait("1h")
    assert states() == [("failed", 1), ("failed", 1), ("sent", 1)]
    assert log()[0].last_error == "The answer was 404 Not Found (channel_not_found)"


def test_an_email_in_doubt_is_sent_again_under_its_message_id(site, shop, post):
    post.notify(mail(to=DESK))
    shop.mail.drop("dot")
    start(site, 1)
    post.wait("1m")
    first, second = shop.mailbox
    assert first["message_id"] == second["message_id"]


def test_a_late_email_goes_only_if_the_request_still_waits(site, shop, post):
    post.notify(mail(to=DESK))
    shop.mail.answer("mail", 451, times=None)
    decided, _ = start(site, 2)
    post.wait("20m")
    site.approve(decided, "charge")
    shop.mail.clear()
    post.wait("2h")
    assert [one.status for one in log()] == ["skipped", "sent"]


def test_a_leased_message_is_nobody_elses_until_its_lease_has_passed(site, post):
    post.notify(hook())
    start(site, 1)
    lost = parcel_lease("hook")
    assert parcel_lease("hook") is None
    site.skip("16s")
    second = parcel_lease("hook")
    assert second.message == lost.message
    parcel_hand_in(lost, Outcome(Result.GONE, "Too late to count"))
    assert (states(), log()[0].last_error) == (
        [("sending", 2)],
        "The worker stopped during the last try",
    )
    parcel_hand_in(second, Outcome(Result.SENT))
    assert states() == [("sent", 2)]


def test_a_message_that_outlives_every_worker_is_given_up(site, post):
    post.notify(hook())
    start(site, 1)
    while parcel_lease("hook"):
        site.skip("16s")
    assert states() == [("failed", MAX_TRIES)]


def test_a_burst_becomes_a_digest_except_for_webhooks(site, shop, post, receiver):
    post.notify(mail(), chat(), hook(), mail("guard.paused"))
    for order in range(35):
        start(site, 1, order)
        post.work()
    site.support.post("/pauses", note="Too many charges")
    post.work()
    assert post.told("Approval needed") == ["mia"] * 5 + ["olga"] * 5
    assert (post.told("Paused"), post.told("Digest")) == (["mia"], [])
    assert len(receiver.events) == 35

    post.wait("70s")
    assert post.told("Digest") == ["mia", "olga"]
    digest = shop.mailbox[-1]
    assert digest["subject"] == "Digest: 30 approval requests"
    assert (digest["text"].count("/steps/charge"), "And 5 more." in digest["text"]) == (25, True)
    assert [one["text"].split(":")[0] for one in receiver.posts] == [
        *["Approval needed"] * 5,
        "Digest",
    ]
    assert {one.status for one in log()} == {"sent"}

    post.wait("6m")
    start(site, 1, 99)
    post.work()
    assert post.mails[-1][1] == "Approval needed"


def test_a_digest_lists_its_rarest_news_first(site, shop, post):
    post.notify(mail(to=DESK), mail("escalation.opened", DESK))
    start(site, 31)
    site.agent.start(title="Order 77").do("escalate", reason="Which card?")
    post.wait("2m")
    listed = [line for line in shop.mailbox[-1]["text"].splitlines() if line.startswith("- ")]
    assert listed[0] == "- An agent has a question: Order 77"


def test_a_digest_is_retried_as_a_whole(site, shop, post):
    post.notify(mail(to=DESK))
    start(site, 8)
    post.work()
    shop.mail.answer("mail", 451)
    post.wait("2m")
    assert [one["subject"] for one in shop.mailbox[5:]] == ["Digest: 3 approval requests"]
    assert states()[5:] == [("sent", 2)] * 3


def test_the_test_button_is_for_managers_and_admins(site, post, receiver):
    site.add_person("ada", "admin")
    post.notify()
    for name in ("mail", "mail", "chat", "hook"):
        channel_test(person("ada"), name)
    with pytest.raises(Forbidden, match="manager or admin"):
        channel_test(person("olga"), "mail")
    with pytest.raises(NotFound):
        channel_test(person("mia"), "shop")
    post.work()
    assert post.mails == [("ada", "Test")]
    assert receiver.posts[0]["text"] == "Test: The channel chat works"
    assert receiver.events[0]["data"] == {"channel": "hook", "by": "ada"}


def test_a_channel_that_is_unusable_or_removed_says_so(site, post):
    post.notify(chat(), connections={"chat": {"type": "slack", "url": {"env": "NO_SUCH_URL"}}})
    start(site, 1)
    post.work()
    assert "needs the environment variable NO_SUCH_URL" in log()[0].last_error
    site.apply()
    post.wait("1m")
    assert (log()[0].status, log()[0].last_error) == (
        "failed",
        "Not sent: the channel is no longer in the catalog",
    )


@pytest.mark.parametrize(
    ("entry", "said"), [(hook(), f"Cannot POST {HOOK_PATH}"), (chat(), "slackpathsecret")]
)
def test_no_error_repeats_a_channels_address(site, post, receiver, caplog, entry, said):
    post.notify(entry)
    receiver.answer(500, said)
    start(site, 1)
    post.work()
    written = caplog.text + str([vars(one) for one in log()])
    assert "500 Internal Server Error" in written
    assert "pathsecret" not in written
    assert receiver.url not in written


def test_the_log_is_kept_for_thirty_days(site, post):
    post.notify(hook())
    start(site, 1)
    post.wait("29d")
    start(site, 1, 1)
    post.wait("2d")
    deliveries_forget_old()
    assert [one.payload["data"]["step"]["title"] for one in log()] == ["Charge order 1"]
