"""The distribution: its wheel, and the fixture that it brings to its users' tests."""

import subprocess
import sys
import zipfile

from oversight.paths import CHECKOUT

HEAVY = {
    "django",
    "approvals",
    "oversight",
    "langchain_core",
    "langgraph",
    "agents",
    "pydantic_ai",
    "mcp",
}


def test_the_wheel_is_typed_and_imports_without_django_or_any_framework(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=CHECKOUT / "client", check=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert "oversight_client/py.typed" in archive.namelist()
        (metadata,) = [name for name in archive.namelist() if name.endswith("/METADATA")]
        needs = [
            line for line in archive.read(metadata).decode().splitlines() if "Requires-Dist" in line
        ]
    assert len([line for line in needs if "extra ==" not in line]) == 4

    code = (
        "import sys; sys.path.insert(0, sys.argv[1]); import oversight_client as client; "
        "import oversight_client.mcp.command; print(client.__file__, *sys.modules)"
    )
    place, *modules = subprocess.check_output(
        [sys.executable, "-I", "-c", code, wheel], text=True
    ).split()
    assert place.startswith(str(wheel))
    assert not HEAVY & {module.partition(".")[0] for module in modules}


def test_the_reviewer_leaves_alone_what_was_waiting_before_it(
    server, agent, oversight, request, order
):
    with oversight.run("ticket") as run:
        payment = {"amount": 1, "currency": "USD"}
        earlier = run.submit("refund_order", {"order_id": f"{order}-earlier", **payment})
        request.getfixturevalue("oversight_reviewer").approve("refund_order")
        run.step("refund_order", {"order_id": order, **payment})
    assert [step["key"] for step in server.queue(agent)] == [earlier.key]
