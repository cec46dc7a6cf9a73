"""A slow and unreliable line between the browser and the console."""

import time
from random import Random

from django.http import HttpResponse

from tests.support.processes import wait_for


class Line:
    current = None

    def __init__(self):
        self.random, self.most_seconds, self.share_of_panes_lost = Random(0), 0, 0
        self._under_way = []

    def carry(self, request, answer):
        self._under_way.append(request)
        try:
            delay = self.random.uniform(0, self.most_seconds)
            there = self.random.uniform(0, delay)
            time.sleep(there)
            is_pane = request.headers.get("HX-Trigger") == "pane"
            is_lost = is_pane and self.random.random() < self.share_of_panes_lost
            response = HttpResponse(status=502) if is_lost else answer(request)
            time.sleep(delay - there)
            return response
        finally:
            self._under_way.remove(request)

    def drain(self):
        self.most_seconds = self.share_of_panes_lost = 0
        wait_for(lambda: not self._under_way, lambda: f"answers to {self._under_way}")


def middleware(answer):
    return lambda request: (
        answer(request) if request.path.startswith("/api/") else Line.current.carry(request, answer)
    )
