from contextlib import ExitStack

import psycopg
import pytest
from django.db import connection
from psycopg.sql import SQL, Identifier

from benchmarks import pgbouncer
from benchmarks.relay import relay_to
from oversight import environment
from oversight.database.sessions import Session
from oversight.embedded import Postgres


class Way:
    """How this process, and those that the test starts, reach the test's database."""

    def __init__(self, postgres, folder, stack):
        self.name = connection.settings_dict["NAME"]
        self.server = postgres
        self.admin = stack.enter_context(psycopg.connect(self.url, autocommit=True))
        self.env = {}
        self._folder, self._stack = folder, stack
        stack.callback(self.reconnect)
        stack.callback(self.admin.execute, f"ALTER DATABASE {self.name} RESET ALL")

    @property
    def url(self):
        return self.server.url_of(self.name)

    def set_defaults(self, **values):
        for name, value in values.items():
            change = SQL("ALTER DATABASE {} SET {} = {}")
            self.admin.execute(change.format(Identifier(self.name), Identifier(name), value))
        self.reconnect()

    def add_pooler(self, **options):
        if pgbouncer.PROGRAM is None:
            pytest.skip(pgbouncer.NOT_INSTALLED)
        # Taking its sessions in turn, it shows at once what was left in one.
        options = {"server_round_robin": 1, **options}
        self.server = pgbouncer.PgBouncer(self._folder, self.server, **options)
        self._stack.enter_context(self.server.in_use())
        with ExitStack() as busy:
            for _ in range(3):
                busy.enter_context(psycopg.connect(self.url)).execute("SELECT 1")
        self.go(DATABASE_URL=self.url, OVERSIGHT_DATABASE_POOLER="on")

    def move_to_own_server(self):
        self.server = Postgres(self._folder, durable=False)
        self._stack.enter_context(self.server.in_use())
        self.switch_to("oversight")

    def switch_to(self, name):
        self.name = name
        self.admin = self._stack.enter_context(psycopg.connect(self.url, autocommit=True))
        self.go(DATABASE_URL=self.url)

    def add_relay(self):
        relay = self._stack.enter_context(relay_to(self.server))
        self.go(DATABASE_URL=relay.url_of(self.name))
        return relay

    def serve(self):
        """With the limits of a web process or a worker."""
        self._patch().setattr(Session, "is_serving", True)
        self.reconnect()

    def reconnect(self):
        connection.close()
        connection.close_pool()

    def go(self, **variables):
        self.env |= variables
        with pytest.MonkeyPatch.context() as briefly:
            for name, value in self.env.items():
                briefly.setenv(name, value)
            database = environment.database()
        self.reconnect()
        patch = self._patch()
        self._stack.callback(self.reconnect)
        for key, value in database.items():
            patch.setitem(connection.settings_dict, key, value)

    def _patch(self):
        return self._stack.enter_context(pytest.MonkeyPatch.context())


@pytest.fixture
def way(transactional_db, postgres_server, data_dir):
    with ExitStack() as stack:
        yield Way(postgres_server, data_dir, stack)


@pytest.fixture(params=["direct", "pooler"])
def arrive(request, way):
    """Call it once the database has its defaults, which a pooler's sessions keep."""
    return way.add_pooler if request.param == "pooler" else way.reconnect
