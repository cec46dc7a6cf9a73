"""Statuses change through one table, and the manual draws that table."""

import ast
import re
from itertools import product

import pytest

from approvals.saga import transitions
from approvals.saga.flow import sequencing
from approvals.saga.vocabulary import RunStatus, StepStatus
from oversight.paths import CHECKOUT
from tests.support.catalogs import charge

TABLES = {"A step": transitions.STEP_MOVES, "A run": transitions.RUN_MOVES}


def drawn_under(heading):
    """An arrow from or to a box stands for each status in it."""
    text = (CHECKOUT / "docs/architecture.md").read_text()
    diagram = re.search(rf"## {heading}\n.*?```mermaid\n(.*?)```", text, re.S)[1]
    boxes = {name: body.split() for name, body in re.findall(r"state (\w+) {(.*?)}", diagram, re.S)}
    return {
        move
        for old, new in re.findall(r"(\w+) --> (\w+)", diagram)
        for move in product(boxes.get(old, [old]), boxes.get(new, [new]))
        if move[0] != move[1]
    }


@pytest.mark.parametrize("heading", TABLES)
def test_the_diagram_shows_exactly_the_moves_of_the_table(heading):
    moves = {(old, new) for old, row in TABLES[heading].items() for new in row if new != old}
    assert drawn_under(heading) == moves


def test_every_status_has_a_row():
    assert transitions.STEP_MOVES.keys() == set(StepStatus)
    assert transitions.RUN_MOVES.keys() == set(RunStatus)


def test_no_other_code_sets_a_status():
    setting = {
        file.name
        for file in (CHECKOUT / "approvals").rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.Attribute) and (node.attr, type(node.ctx)) == ("status", ast.Store)
    }
    assert setting == {"transitions.py"}


def test_a_move_that_is_not_listed_stores_nothing(site, monkeypatch, caplog):
    run = site.agent.start(charge())

    def skip_sending(run, world):
        transitions.move_step(run.steps["charge"], StepStatus.COMPENSATED)

    monkeypatch.setattr(sequencing, "admit_next_steps", skip_sending)
    site.operator.on(run).approve("charge", expect=500)
    assert "cannot go from ready to compensated" in caplog.text
    assert run.steps == {"charge": "needs_approval"}
