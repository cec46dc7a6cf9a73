import secrets

import psycopg
import pytest


@pytest.fixture
def database_url(postgres_server):
    """An empty database."""
    name = f"demo_{secrets.token_hex(4)}"
    with psycopg.connect(postgres_server.url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        yield postgres_server.url_of(name)
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def temp_dir(data_dir):
    """For TMPDIR, in which `--check` makes its folder."""
    (folder := data_dir / "tmp").mkdir()
    return folder
