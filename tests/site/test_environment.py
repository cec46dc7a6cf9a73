import logging
import stat
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from oversight import environment
from oversight.errors import SetupError
from oversight.logs import PlainFormatter
from oversight.secret_key import secret_key


def test_a_database_url_keeps_its_encoded_password_and_its_options(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", " postgres://app:p%40ss%2F@db.test:6432/x?sslmode=require\n")
    database = environment.database()
    parts = [database[name] for name in ("USER", "PASSWORD", "HOST", "PORT", "NAME")]
    assert parts == ["app", "p@ss/", "db.test", "6432", "x"]
    assert database["OPTIONS"]["sslmode"] == "require"


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("DATABASE_URL", "mysql://app:hunter2@db.test/x", environment.database),
        ("DATABASE_URL", "postgresql://app:hunter2@db.test", environment.database),
        ("DATABASE_URL", "postgresql://app:a@hunter2@db.test/x", environment.database),
        ("DATABASE_URL", "postgresql://app:hunter2%zz@db.test/x", environment.database),
        ("REDIS_URL", "hunter2@cache.test:6379", environment.redis_url),
        ("OVERSIGHT_BASE_URL", "oversight.test", environment.base_url),
        ("OVERSIGHT_BASE_URL", "https://oversight.test/under/a/path", environment.base_url),
        ("OVERSIGHT_BASE_URL", "https://oversight.test:port", environment.base_url),
        ("OVERSIGHT_DATABASE_CONNECTIONS", "0", environment.database),
        ("OVERSIGHT_LOG_LEVEL", "loud", environment.log_level),
    ],
)
def test_a_bad_setting_is_named_without_repeating_a_password(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(SetupError, match=name) as raised:
        read()
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("given", "origin", "host"),
    [
        ("https://Oversight.test/", "https://oversight.test", "oversight.test"),
        ("https://oversight.test:443", "https://oversight.test", "oversight.test"),
        ("http://[fd00::1]:8000", "http://[fd00::1]:8000", "[fd00::1]"),
    ],
)
def test_the_base_url_is_spelt_as_a_browser_spells_it(monkeypatch, given, origin, host):
    monkeypatch.setenv("OVERSIGHT_BASE_URL", given)
    assert environment.base_url() == origin
    assert environment.allowed_hosts(origin) == [host, "127.0.0.1", "localhost", "[::1]"]


@pytest.fixture
def key_file(monkeypatch, tmp_path):
    monkeypatch.delenv("OVERSIGHT_SECRET_KEY")
    monkeypatch.setenv("OVERSIGHT_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data" / "secret-key"


def test_simultaneous_starts_agree_on_one_private_secret_key(key_file):
    with ThreadPoolExecutor(8) as threads:
        keys = set(threads.map(lambda _: secret_key(), range(8)))
    assert keys == {key_file.read_text().strip()}
    assert len(keys.pop()) >= 50
    assert stat.S_IMODE(key_file.stat().st_mode) == 0o600
    assert list(key_file.parent.iterdir()) == [key_file]


def test_a_given_secret_key_is_not_written_down(key_file, monkeypatch):
    monkeypatch.setenv("OVERSIGHT_SECRET_KEY", "given")
    assert secret_key() == "given"
    assert not key_file.parent.exists()


def test_a_secret_key_that_cannot_be_kept_names_the_fix(key_file):
    key_file.parent.write_text("a file in the way")
    with pytest.raises(SetupError, match="Set OVERSIGHT_SECRET_KEY"):
        secret_key()


def test_an_agents_text_cannot_forge_a_log_line():
    forged = "x\n2026-01-01T00:00:00Z INFO approved\r\x1b[2K\u2028\u202e\ud800 café"
    try:
        raise ValueError(forged)
    except ValueError:
        record = logging.LogRecord("a", logging.ERROR, "", 0, "Saw %s", (forged,), sys.exc_info())
    text = PlainFormatter().format(record)
    first, *rest = text.splitlines()
    assert first.endswith(
        r"Saw x\n2026-01-01T00:00:00Z INFO approved\r\x1b[2K\u2028\u202e\ud800 café"
    )
    assert rest
    assert all(line.startswith("    | ") and line.isprintable() for line in rest)
