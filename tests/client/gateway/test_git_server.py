"""The command, in front of the official git server as its package starts it."""

import os
import subprocess
import sys
from pathlib import Path

from tests.client.test_mcp import COMMAND, in_a_loop

GIT_SERVER = str(Path(sys.executable).with_name("mcp-server-git"))
# With these, equal commits have equal hashes.
FIXED = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"} | {
    f"GIT_{who}_{what}": value
    for who in ("AUTHOR", "COMMITTER")
    for what, value in [
        ("NAME", "Test"),
        ("EMAIL", "test@example.com"),
        ("DATE", "1700000000 +0000"),
    ]
}
CONFIG = """
actions = []
wait = 30
[upstream]
read_only = ["git_status", "git_log"]
safe_errors = ["did not resolve to an object"]
"""
# A tool and its arguments, or a file and its new text.
SESSION = [
    ("git_create_branch", {"branch_name": "feature"}),
    ("git_checkout", {"branch_name": "feature"}),
    ("git_checkout", {"branch_name": "main"}),
    ("git_checkout", {"branch_name": "feature"}),
    ("notes.txt", "one"),
    ("git_add", {"files": ["notes.txt"]}),
    ("git_commit", {"message": "Work"}),
    ("notes.txt", "two"),
    ("git_add", {"files": ["notes.txt"]}),
    ("git_reset", {}),
    ("git_status", {}),
    ("git_add", {"files": ["notes.txt"]}),
    ("git_commit", {"message": "Work"}),
    ("git_checkout", {"branch_name": "release"}),
    ("git_create_branch", {"branch_name": "release", "base_branch": None}),
    ("git_checkout", {"branch_name": "release"}),
    ("git_log", {}),
]


def git(folder, *arguments):
    command = ["git", "-C", folder, *arguments]
    return subprocess.check_output(command, env=os.environ | FIXED, text=True)


async def after_the_session(folder, *gateway):
    from mcp import Client, StdioServerParameters

    folder.mkdir()
    git(folder, "init", "--initial-branch=main")
    git(folder, "commit", "--allow-empty", "--message=Start")
    program, *arguments = [*map(str, gateway), GIT_SERVER, "--repository", str(folder)]
    started = StdioServerParameters(command=program, args=arguments, env=os.environ | FIXED)
    replies = []
    async with Client(started) as client:
        for name, given in SESSION:
            if isinstance(given, str):
                (folder / name).write_text(given)
            else:
                reply = await client.call_tool(name, {"repo_path": str(folder), **given})
                replies.append("error" if reply.is_error else reply.content[-1].text)
    history = git(folder, "log", "--all", "--format=%H %D %s")
    return history, git(folder, "status", "--porcelain", "--branch"), replies


@in_a_loop
async def test_a_session_leaves_the_same_repository_as_without_the_gateway(reviewer, tmp_path):
    reviewer.approve()
    (config := tmp_path / "mcp.toml").write_text(CONFIG)
    history, status, replies = await after_the_session(tmp_path / "direct")
    assert (history.count("Work"), status, replies.count("error")) == (2, "## release\n", 1)
    gated = await after_the_session(tmp_path / "gated", COMMAND, "--config", config, "--")
    assert gated == (history, status, replies)
