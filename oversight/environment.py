"""Turns environment variables into settings, and says what is wrong with a bad one."""

import logging
import os
from typing import Any
from urllib.parse import urlsplit

import psycopg
from psycopg.conninfo import conninfo_to_dict

from oversight import paths
from oversight.database.sessions import Session, SharedSession
from oversight.embedded import Postgres, Redis
from oversight.errors import SetupError

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8000
LOOPBACK_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
MAX_RETENTION_DAYS = 365_000  # Dates do not reach much further back.


def text(name: str) -> str:
    """A variable's value. One that is empty counts as not set."""
    return os.environ.get(name, "").strip()


def count(name: str, default: int) -> int:
    value = text(name) or str(default)
    if not value.isdecimal() or int(value) < 1:
        raise SetupError(f"{name} must be a whole number above 0, not {value!r}.")
    return int(value)


def choice(name: str, choices: tuple[str, ...], default: str) -> str:
    value = text(name).lower() or default
    if value not in choices:
        raise SetupError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def is_on(name: str, *, default: bool) -> bool:
    yes, no = ("on", "true", "1"), ("off", "false", "0")
    return choice(name, (*yes, *no), "on" if default else "off") in yes


def log_level() -> str:
    level = text("OVERSIGHT_LOG_LEVEL").upper() or "INFO"
    if level not in logging.getLevelNamesMapping():
        raise SetupError(
            f"OVERSIGHT_LOG_LEVEL must be debug, info, warning or error, not {level.lower()!r}."
        )
    return level


def log_format() -> str:
    form = text("OVERSIGHT_LOG_FORMAT").lower() or "plain"
    if form not in ("plain", "json"):
        raise SetupError(f"OVERSIGHT_LOG_FORMAT must be plain or json, not {form!r}.")
    return form


def retention_days() -> int | None:
    name = "OVERSIGHT_RETENTION_DAYS"
    return min(count(name, 0), MAX_RETENTION_DAYS) if text(name) else None


def redis_url() -> str:
    url = text("REDIS_URL") or Redis(paths.data_dir()).url
    if not url.startswith(("redis://", "rediss://", "unix://")):
        raise SetupError("REDIS_URL must look like redis://HOST:6379/0, rediss://… or unix://…")
    return url


def database() -> dict[str, Any]:
    # The URL may hold a password, so no message repeats it or libpq's remarks on it.
    malformed = SetupError(
        "DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:5432/NAME, "
        "with special characters percent-encoded."
    )
    try:
        options = conninfo_to_dict(text("DATABASE_URL") or Postgres(paths.data_dir()).url)
    except psycopg.ProgrammingError:
        raise malformed from None
    if not options.get("dbname") or "@" in str(options.get("host", ""))[1:]:
        raise malformed
    has_pooler = is_on("OVERSIGHT_DATABASE_POOLER", default=False)
    pool = {
        "connection_class": SharedSession if has_pooler else Session,
        "min_size": 1,
        "max_size": count("OVERSIGHT_DATABASE_CONNECTIONS", 20),
        "timeout": 15,
        # The pool's pauses between reconnections double. Starting over keeps them short.
        "reconnect_timeout": 3,
    }
    return {
        "ENGINE": "oversight.database",
        "NAME": options.pop("dbname"),
        "USER": options.pop("user", ""),
        "PASSWORD": options.pop("password", ""),
        "HOST": options.pop("host", ""),
        "PORT": options.pop("port", ""),
        "OPTIONS": {
            "connect_timeout": 5,
            # For pg_dump and pg_restore, whose connections nobody else watches.
            "keepalives_idle": 30,
            "keepalives_interval": 10,
            "keepalives_count": 3,
            "application_name": "oversight",
            **options,
            "pool": pool,
            # Only the statements of `approvals.models.sql` are prepared.
            "prepare_threshold": None if has_pooler else 2,
        },
    }


def base_url() -> str:
    """The address as a browser would send it in `Origin`."""
    url = text("OVERSIGHT_BASE_URL") or f"http://{DEFAULT_HOST}:{DEFAULT_PORT}"
    malformed = SetupError(
        "OVERSIGHT_BASE_URL must be a scheme and a host with no path, "
        "such as https://oversight.example.com."
    )
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        raise malformed from None
    usual_port = {"http": 80, "https": 443}.get(parts.scheme)
    extras = parts.path.strip("/") or parts.query or parts.fragment or parts.username
    if not usual_port or not parts.hostname or extras:
        raise malformed
    suffix = "" if port in (None, usual_port) else f":{port}"
    return f"{parts.scheme}://{url_host(parts.hostname)}{suffix}"


def allowed_hosts(url: str) -> list[str]:
    return list(dict.fromkeys([url_host(urlsplit(url).hostname or ""), *LOOPBACK_HOSTS]))


def url_host(host: str) -> str:
    return f"[{host}]" if ":" in host else host
