"""PostgreSQL and Redis, run from the data folder for those who bring no servers of their own."""

from oversight.embedded.postgres import Postgres
from oversight.embedded.redis import Redis
from oversight.embedded.server import Server

__all__ = ["Postgres", "Redis", "Server"]
