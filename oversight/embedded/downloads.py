"""Installs a server from conda-forge into the cache, once."""

import asyncio
import logging
import os
import shutil
import sys
from pathlib import Path

from oversight import paths
from oversight.embedded.locks import locked
from oversight.errors import SetupError

logger = logging.getLogger(__name__)

REQUEST_SECONDS = 600
PROGRESS_SECONDS = 5


def fetch(package: str, major: int, *, fix: str) -> Path:
    """Returns the folder of the package's programs. `fix` is the advice to give on failure."""
    cache = paths.cache_dir()
    prefix = cache / f"{package}-{major}"
    finished = prefix / ".finished"
    if finished.exists():
        return prefix / "bin"
    # Root runs PostgreSQL under another account, which has to read these files.
    umask = os.umask(0o022)
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with locked(cache / "download.lock"):
            if not finished.exists():
                _download(f"{package} {major}.*", prefix, fix)
                finished.touch()
    except OSError as error:
        raise SetupError(
            f"Cannot keep {package} in {cache}: {error.strerror}. "
            f"Set OVERSIGHT_CACHE_DIR to a folder that you can write to. Otherwise: {fix}"
        ) from error
    finally:
        os.umask(umask)
    return prefix / "bin"


def _download(spec: str, prefix: Path, fix: str) -> None:
    channel = os.environ.get("OVERSIGHT_CONDA_CHANNEL") or "conda-forge"
    scratch = prefix.parent / "downloading"
    shutil.rmtree(prefix, ignore_errors=True)
    logger.info("Looking for %s on conda-forge, as it is not installed", spec)
    try:
        asyncio.run(_install(spec, channel, prefix, scratch))
    except Exception as error:  # The errors of rattler share no narrower base.
        cause = " ".join(str(error).split()).rstrip(".")
        raise SetupError(
            f"Could not download {spec} from conda-forge: {cause}.\n{fix} "
            "To download through a mirror, set OVERSIGHT_CONDA_CHANNEL."
        ) from error
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


async def _install(spec: str, channel: str, prefix: Path, scratch: Path) -> None:
    # Slow to import, and most starts never get here.
    import rattler

    client = rattler.Client.default_client(max_retries=2, timeout=REQUEST_SECONDS)
    records = await rattler.solve(
        [channel],
        [spec],
        gateway=rattler.Gateway(cache_dir=scratch / "index", client=client),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    megabytes = sum(record.size or 0 for record in records) / 1e6
    logger.info("Downloading %d packages (%.0f MB) into %s", len(records), megabytes, prefix)
    has_bars = sys.stderr.isatty()
    installing = asyncio.ensure_future(
        rattler.install(
            records, prefix, cache_dir=scratch / "packages", client=client, show_progress=has_bars
        )
    )
    while not (await asyncio.wait([installing], timeout=PROGRESS_SECONDS))[0]:
        if not has_bars:
            ready = len(list(prefix.glob("conda-meta/*.json")))
            logger.info("Still downloading: %d of %d packages are in place", ready, len(records))
    installing.result()
