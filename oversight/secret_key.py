"""The key that signs sessions, made once for each data folder."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from oversight import environment, paths
from oversight.errors import SetupError


def secret_key() -> str:
    if given := environment.text("OVERSIGHT_SECRET_KEY"):
        return given
    file = paths.data_dir() / "secret-key"
    try:
        if not file.exists():
            _generate(file)
        key = file.read_text().strip()
    except OSError as error:
        raise SetupError(
            f"Cannot keep a secret key in {file}: {error.strerror}. "
            "Set OVERSIGHT_SECRET_KEY, or set OVERSIGHT_DATA_DIR to a folder that you can write to."
        ) from error
    if not key:
        raise SetupError(f"{file} is empty. Delete it to get a new key, which signs everyone out.")
    return key


def _generate(file: Path) -> None:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft:
        draft.write(secrets.token_urlsafe(48) + "\n")
        draft.flush()
        os.fsync(draft.fileno())
        # A link never replaces a file, so processes that start together agree on one key.
        with suppress(FileExistsError):
            os.link(draft.name, file)
