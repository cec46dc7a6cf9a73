"""The scripts in bin/, on a copy whose requirements need no network."""

import os
import shutil
import subprocess
import sys

import pytest

from oversight.paths import CHECKOUT
from tests.site.helpers import script

TOOLS = ("cat", "cksum", "cmp", "cp", "cut", "dirname", "readlink", "rm")


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path / "my checkout"
    shutil.copytree(CHECKOUT / "bin", root / "bin")
    (root / "requirements.txt").write_text("# one\n")
    (root / "manage.py").write_text("import sys; print(sys.prefix, sys.argv[1:])")
    (tmp_path / "path").mkdir()
    for tool in TOOLS:
        (tmp_path / "path" / tool).symlink_to(shutil.which(tool))
    return root


def demo(checkout, *arguments):
    environment = {**os.environ, "PATH": str(checkout.parent / "path"), "PYTHON": ""}
    command = [checkout / "bin/demo", *arguments]
    return subprocess.run(command, env=environment, cwd="/", capture_output=True, text=True)


@pytest.mark.slow
def test_the_environment_is_made_from_python_alone_and_only_when_needed(checkout, tmp_path):
    script(tmp_path / "path/python3", "exit 1")
    (tmp_path / "path/python3.11").symlink_to(os.path.realpath(sys.executable))

    first = demo(checkout, "--port", "two words")
    assert first.stdout == f"{checkout / '.venv'} ['demo', '--port', 'two words']\n"
    assert "Installing" in first.stderr
    assert demo(checkout).stderr == ""

    (checkout / "requirements.txt").write_text("# two\n")
    assert "Installing" in demo(checkout).stderr


def test_without_a_recent_python_the_script_says_so(checkout, tmp_path):
    script(tmp_path / "path/python3", "exit 1")
    failed = demo(checkout)
    assert failed.returncode == 1
    assert "needs Python 3.11 or newer" in failed.stderr
