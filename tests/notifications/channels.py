"""Channels on loopback, and the outbox's worker played by hand."""

import base64
import json
import threading
import time
from dataclasses import dataclass
from datetime import timedelta
from http.server import BaseHTTPRequestHandler

from django.db.models import Min
from django.utils import timezone
from standardwebhooks import Webhook

from approvals import models
from approvals.catalog.durations import parse_duration
from approvals.selectors.notifying.deliveries import due_channels
from approvals.workers.couriers import ApproverWatch, deliver_one, send_reminders
from oversight.demo.shop.server import LoopbackServer

SECRET = "whsec_" + base64.b64encode(b"a key that only the tests know").decode()
SLACK_PATH, HOOK_PATH = "/services/T000/B000/slackpathsecret", "/hooks/hookpathsecret"
FINANCE = {
    "name": "large",
    "when": "money != null && money.amount >= 100000",
    "then": "ask",
    "approvers": {"group": "finance"},
}


def mail(event="approval.requested", to="approvers", **more):
    return {"event": event, "channel": "mail", "to": to, **more}


def chat(event="approval.requested", **more):
    return {"event": event, "channel": "chat", **more}


def hook(event="approval.requested", **more):
    return {"event": event, "channel": "hook", **more}


def person(name):
    return models.User.objects.get(username=name).as_actor()


def log(**where):
    return list(models.Delivery.objects.filter(**where).order_by("id"))


@dataclass
class Received:
    path: str
    headers: dict
    body: bytes
    at: float

    @property
    def json(self):
        return json.loads(self.body)


class Receiver:
    """Stands for Slack and for a webhook's owner. `answers` are used up first, then it says 200."""

    def __init__(self):
        self.requests, self.answers = [], []
        self.open = threading.Event()  # while it is clear, requests hang
        self.open.set()
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["content-length"]))
                headers = {name.lower(): value for name, value in self.headers.items()}
                receiver.requests.append(Received(self.path, headers, body, time.time()))
                receiver.open.wait()
                status, more, text = (receiver.answers or [(200, {}, "ok")]).pop(0)
                self.send_response(status)
                for name, value in {**more, "content-length": len(text)}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(text.encode())

            def log_message(self, *_):
                pass

        self._server = LoopbackServer(0, Handler)
        self.url = f"http://127.0.0.1:{self._server.port}"

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *_):
        self.open.set()
        self._server.stop()

    def answer(self, status, text="", *, times=1, **headers):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        self.answers += [(status, named, text)] * times

    def connections(self, timeout="10s"):
        return {
            "chat": {"type": "slack", "url": self.url + SLACK_PATH, "timeout": timeout},
            "hook": {
                "type": "webhook",
                "url": self.url + HOOK_PATH,
                "secret": SECRET,
                "timeout": timeout,
            },
        }

    @property
    def posts(self):
        return [one.json for one in self.requests if one.path == SLACK_PATH]

    @property
    def hooks(self):
        return [one for one in self.requests if one.path == HOOK_PATH]

    @property
    def events(self):
        """The webhooks' bodies. Each must pass the check that a real receiver makes."""
        return [Webhook(SECRET).verify(one.body, one.headers) for one in self.hooks]


class Post:
    def __init__(self, site, receiver):
        self.site, self.receiver, self._watch = site, receiver, ApproverWatch()

    def notify(self, *entries, **changes):
        connections = self.receiver.connections() | changes.pop("connections", {})
        self.site.apply(notify=list(entries), connections=connections, **changes)

    def work(self):
        self.site.work()
        self._watch.look()
        send_reminders()
        for channel in due_channels(timezone.now()):
            while deliver_one(channel):
                pass

    def wait(self, duration):
        """Let time pass, with workers doing what falls due on the way."""
        until = timezone.now() + parse_duration(duration)
        while True:
            self.work()
            if timezone.now() >= until:
                return
            tables = (models.Run, models.Delivery, models.Reminder)
            times = [table.objects.aggregate(at=Min("due_at"))["at"] for table in tables]
            gap = min(filter(None, [until, *times])) - timezone.now()
            self.site.skip(max(gap, timedelta(seconds=0.5)))

    @property
    def mails(self):
        """Who was told what: the recipient's name, and the subject's label."""
        return [
            (one["recipients"][0].split("@")[0], one["subject"].split(":")[0])
            for one in self.site.shop.mailbox
        ]

    def told(self, label):
        return sorted(name for name, said in self.mails if said == label)
