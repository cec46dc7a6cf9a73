"""PostgreSQL refuses to run as root, so root runs it under an account without privileges."""

import os
import pwd
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from oversight.errors import SetupError

NOBODY = 65534
OWN_DESCRIPTORS = Path("/proc/self/fd")


def account() -> dict[str, Any]:
    """What `subprocess` needs to run a program as that account."""
    if os.geteuid() != 0:
        return {}
    user = group = NOBODY
    with suppress(KeyError):
        entry = pwd.getpwnam("postgres")
        user, group = entry.pw_uid, entry.pw_gid
    return {"user": user, "group": group, "extra_groups": []}


@contextmanager
def handed_over(folder: Path) -> Iterator[tuple[Path, int]]:
    """Gives the account one folder. Yields its path there, and the descriptor to pass on.

    The account may be unable to walk through the folders above, and those are never loosened.
    It reaches this one through a descriptor that root opened for it.
    """
    folder.chmod(0o700)
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        if not (owner := account()):
            yield folder, descriptor
            return
        if not OWN_DESCRIPTORS.is_dir():
            raise SetupError(
                "On this system root cannot run the embedded PostgreSQL. "
                "Run Oversight as an ordinary user, or set DATABASE_URL."
            )
        if folder.stat().st_uid != owner["user"]:
            for path in [*folder.rglob("*"), folder]:
                os.lchown(path, owner["user"], owner["group"])
        yield OWN_DESCRIPTORS / str(descriptor), descriptor
    finally:
        os.close(descriptor)
