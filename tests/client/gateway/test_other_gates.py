"""The decorator and the adapters take the schemas that the gateway takes."""

import socket

import pytest
from pydantic import BaseModel

from oversight_client import Misconfigured
from tests.catalog.test_foreign_schemas import PAGE, PAYMENT


class Block(BaseModel):
    text: str
    children: list["Block"]


def test_a_function_takes_a_block_that_contains_blocks(oversight, order):
    @oversight.gate(identity=["page"])
    def routine_write_blocks(page: str, block: Block, at: tuple[str, int]) -> str:
        return f"{block.children[0].children[0].text} at {at}"

    assert routine_write_blocks(order, Block(**PAGE), ("a", 1)) == "c at ('a', 1)"


def test_an_adapter_finds_an_identity_among_alternatives_at_the_root(oversight, order):
    from langchain_core.tools import StructuredTool

    from oversight_client.langgraph import gate

    calls = []
    pay = StructuredTool(
        name="routine_pay_by",
        description="Pay.",
        args_schema=PAYMENT,
        func=lambda **a: calls.append(a),
    )
    gated = gate(oversight, pay, identity=["card", "iban"])
    forms = [{"by": "card", "card": order}, {"by": "bank", "iban": order}]
    told = [gated.invoke(args) for args in forms]
    assert calls == forms, told


def test_a_function_that_cannot_be_gated_is_named_before_it_is_called(oversight, caplog):
    def send(line: socket.socket) -> None: ...

    def later(value: "NotYetDefined") -> None: ...  # noqa: F821

    for function in (send, later):
        oversight.gate(identity=[])(function)
    assert [message.split()[0] for message in caplog.messages] == ["send"]
    with pytest.raises(Misconfigured, match=r"bank\.send needs a `name`"):
        oversight.gate(identity=[], name="bank.send")(send)
