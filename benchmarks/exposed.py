"""Oversight as a chaos run sets it up: every way to it and from it can be broken."""

import json
from itertools import cycle

from psycopg.conninfo import conninfo_to_dict
from ruamel.yaml import YAML

from benchmarks import pgbouncer
from benchmarks.calls import free_port
from benchmarks.relay import relay_to
from benchmarks.rig import Process, Rig
from benchmarks.systems import CATALOG, Oversight
from oversight.embedded import Server


class Exposed(Oversight):
    """Its processes take turns to reach PostgreSQL through PgBouncer, and without."""

    def __init__(self, rig: Rig) -> None:
        self.identity, self.key = ["order", "amount"], "the-first-key"
        self.provider_port = free_port()
        rig.provider.call("/_behave", {"keys": [self.key]})
        rig.provider.call("/_open", {"port": self.provider_port})
        self.pooler = self._start_pooler(rig) if pgbouncer.PROGRAM else None
        servers: list[Server] = [one for one in (self.pooler, rig.servers.postgres) if one]
        self.relays = [rig.enter_context(relay_to(server)) for server in servers]
        database = str(conninfo_to_dict(rig.database_url)["dbname"])
        ways = [
            {
                "DATABASE_URL": relay.url_of(database),
                "OVERSIGHT_DATABASE_POOLER": "on" if server is self.pooler else "off",
            }
            for server, relay in zip(servers, self.relays, strict=True)
        ]
        self._web_ways, self._worker_ways = cycle(ways), cycle(ways)
        super().__init__(rig, timeout=5)

    def apply_catalog(self) -> None:
        catalog = YAML(typ="safe").load(CATALOG)
        catalog["connections"]["provider"] |= {"auth": {"bearer": self.key}, "outage": "10m"}
        for action in catalog["actions"].values():
            action["identity"] = self.identity
        file = self.rig.servers.folder / "chaos.yaml"
        file.write_text(json.dumps(catalog, indent=1))
        self.rig.command("apply", str(file))

    def start_web(self, **settings: str) -> Process:
        return super().start_web(**next(self._web_ways), **settings)

    def start_worker(self, **settings: str) -> Process:
        return super().start_worker(**next(self._worker_ways), **settings)

    def _start_pooler(self, rig: Rig) -> Server:
        # By default it would wait 15 s before it tried a restarted server again.
        pooler = pgbouncer.PgBouncer(rig.servers.folder, rig.servers.postgres, server_login_retry=1)
        rig.enter_context(pooler.in_use())
        return pooler
