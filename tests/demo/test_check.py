import os
import re
import subprocess
import sys
import sysconfig
import zipfile

import psycopg

from oversight.demo import ledger
from oversight.demo.stories import STORIES
from oversight.paths import CHECKOUT

# `python -S` reads no .pth file, so it has these libraries without the editable client.
LIBRARIES = sysconfig.get_path("purelib")
WHERE_IS_THE_CLIENT = "import oversight.demo.client, oversight_client as c; print(c.__path__[0])"


def titles(mark, output):
    return re.findall(rf"^  {mark} +(.+)$", output, re.MULTILINE)


def test_the_check_passes_from_a_wheel_outside_the_checkout(data_dir, temp_dir, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=CHECKOUT, check=True, capture_output=True)
    installed = tmp_path / "site-packages"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    assert not (installed / "oversight_client").exists()
    own = {
        "PYTHONPATH": f"{installed}:{LIBRARIES}",
        "TMPDIR": temp_dir,
        "OVERSIGHT_DATA_DIR": data_dir / "real",
    }

    def python(*arguments):
        options = {"cwd": tmp_path, "env": os.environ | own, "capture_output": True, "text": True}
        return subprocess.run([sys.executable, *arguments], **options)

    assert python("-c", "from oversight import paths; print(paths.CHECKOUT)").stdout == "None\n"
    assert python("-c", WHERE_IS_THE_CLIENT).stdout.startswith(str(CHECKOUT / "client"))
    assert python("-S", "-c", WHERE_IS_THE_CLIENT).stdout.startswith(str(installed / "oversight"))
    check = python("-S", "-m", "oversight", "demo", "--check")
    assert check.returncode == 0, check.stdout + check.stderr
    assert "Traceback" not in check.stderr
    assert titles("ok", check.stdout)[: len(STORIES)] == [story.title for story in STORIES]
    assert "Books: charge $129.00, shipment, email to robin@example.com\n" in check.stdout
    assert list(data_dir.rglob("*")) == [temp_dir]


def test_a_checkout_needs_no_installed_client():
    command = [sys.executable, "-S", "-c", WHERE_IS_THE_CLIENT]
    found = subprocess.check_output(command, cwd=CHECKOUT, env={"PYTHONPATH": LIBRARIES}, text=True)
    assert found == f"{CHECKOUT / 'client/oversight_client'}\n"


def test_the_check_fails_when_the_shop_charges_twice_and_leaves_a_given_database_empty(
    standalone, database_url, temp_dir
):
    environment = {
        "OVERSIGHT_SETTINGS_MODULE": "tests.demo.forgetful_shop",
        "DATABASE_URL": database_url,
        "TMPDIR": temp_dir,
    }
    check = standalone.run("demo", "--check", env=environment)
    assert check.returncode == 1
    assert titles("FAIL", check.stdout) == ["A reply is lost"]
    assert "Too many: charge $84.00." in check.stdout
    assert "The check failed: A reply is lost." in check.stderr
    with psycopg.connect(database_url) as database:
        assert not database.execute("SELECT * FROM pg_tables WHERE schemaname = 'public'").rowcount


def test_effects_that_are_missing_or_belong_to_no_story_are_noticed(shop):
    story = STORIES[0]
    shop.books.add("shipments", {"order_id": story.order.id}, "declined")
    shop.books.add("refunds", {"order_id": "other", "amount": 500, "currency": "USD"})
    assert ledger.unexplained(STORIES, shop) == ["refund $5.00"]
    assert ledger.disagreement(["shipment"], ledger.caused_by(story, shop)) == (
        "Too many: shipment (declined). Missing: shipment."
    )


def test_no_two_stories_share_an_order():
    orders = [order.id for story in STORIES for order in story.orders]
    assert len(orders) == len(set(orders))
