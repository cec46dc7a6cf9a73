"""Finds the servers' programs: installed ones first, then conda-forge's."""

import os
import re
import subprocess
from pathlib import Path
from typing import Any

from oversight.embedded import downloads
from oversight.embedded.account import account
from oversight.errors import SetupError

OLDEST_POSTGRES = 14
DOWNLOADED_POSTGRES = 17
OLDEST_REDIS = (6, 2)  # the oldest that RQ supports
DOWNLOADED_VALKEY = 9

# Where packages put PostgreSQL without adding it to PATH.
POSTGRES_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql@*/bin",
    "usr/local/opt/postgresql@*/bin",
)


def postgres_bin_dir(major: int | None) -> Path:
    """The programs of that major version, or of the newest one when any will do."""
    installed = _installed_postgres()
    wanted = major or max(installed, default=DOWNLOADED_POSTGRES)
    if wanted in installed:
        return installed[wanted]
    fix = f"Install PostgreSQL {wanted} with your package manager, or set DATABASE_URL."
    if major:
        fix = f"The existing database needs this version. {fix}"
    bin_dir = downloads.fetch("postgresql", wanted, fix=fix)
    if _major_version(bin_dir / "postgres", **account()) is None:
        raise SetupError(
            f"Cannot run {bin_dir / 'postgres'}. Set OVERSIGHT_CACHE_DIR to a folder whose "
            "programs every user may run, or set DATABASE_URL."
        )
    return bin_dir


def postgres_client(name: str, major: int) -> Path:
    """pg_dump or pg_restore of the server's own version, as others may not understand it."""
    folders = (folder for pattern in POSTGRES_FOLDERS for folder in Path("/").glob(pattern))
    for program in [*_on_path(name), *(folder / name for folder in folders)]:
        if _major_version(program) == major:
            return program
    fix = f"Install the client programs of PostgreSQL {major} with your package manager."
    return downloads.fetch("postgresql", major, fix=fix) / name


def redis_server() -> Path:
    for program in [*_on_path("valkey-server"), *_on_path("redis-server")]:
        if _version(program) >= OLDEST_REDIS:
            return program
    fix = "Install Redis or Valkey with your package manager, or set REDIS_URL."
    return downloads.fetch("valkey-server", DOWNLOADED_VALKEY, fix=fix) / "valkey-server"


def _installed_postgres() -> dict[int, Path]:
    folders = [program.resolve().parent for program in _on_path("postgres")]
    folders += [folder for pattern in POSTGRES_FOLDERS for folder in Path("/").glob(pattern)]
    found: dict[int, Path] = {}
    for folder in dict.fromkeys(folders):
        major = _major_version(folder / "postgres", **account())
        if major and major >= OLDEST_POSTGRES and (folder / "initdb").exists():
            found.setdefault(major, folder)
    return found


def _on_path(name: str) -> list[Path]:
    candidates = (Path(folder, name).absolute() for folder in os.get_exec_path())
    return [program for program in candidates if os.access(program, os.X_OK)]


def _major_version(program: Path, **run_as: Any) -> int | None:
    """None for a program that cannot be run."""
    return next(iter(_version(program, **run_as)), None)


def _version(program: Path, **run_as: Any) -> tuple[int, ...]:
    try:
        banner = subprocess.check_output(
            [program, "--version"], stderr=subprocess.DEVNULL, cwd="/", timeout=30, **run_as
        )
    except (OSError, subprocess.SubprocessError):
        return ()
    version = re.search(rb"(?:v=|\(PostgreSQL\) )(\d+(?:\.\d+)?)", banner)
    return tuple(map(int, version[1].split(b"."))) if version else ()
