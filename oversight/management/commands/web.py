import gc
import logging
import resource
import socket
from argparse import SUPPRESS
from contextlib import suppress
from typing import Any

import uvicorn
from django.core.management.base import CommandParser

from oversight.management.base import OversightCommand
from oversight.processes.listener import add_address_options, local_url
from oversight.processes.protocol import BoundedProtocol
from oversight.processes.serving import open_site
from oversight.processes.signals import on_stop_signal
from oversight.runtime import limit_database_waits
from oversight.secret_key import secret_key

logger = logging.getLogger("oversight.web")


class Command(OversightCommand):
    help = "Run the web server alone: the pages and the API."

    def add_arguments(self, parser: CommandParser) -> None:
        add_address_options(parser)
        # A socket that the supervisor has already opened.
        parser.add_argument("--descriptor", type=int, help=SUPPRESS)

    def prepare(self, options: dict[str, Any]) -> None:
        if options["descriptor"] is None:
            self.listener = open_site(options["host"], options["port"])
        else:
            self.listener = socket.socket(fileno=options["descriptor"])
        secret_key()

    def handle(self, **options: Any) -> None:
        limit_database_waits()
        # Each waiting request is an open file, and the usual allowance is 1024.
        _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
        config = uvicorn.Config(
            "oversight.asgi:application",
            lifespan="off",
            http=BoundedProtocol,
            ws="none",
            log_config=None,
            # Some callback URLs are secrets.
            access_log=False,
            server_header=False,
            # Longer than proxies and clients keep idle connections, so that they close first.
            timeout_keep_alive=75,
            timeout_graceful_shutdown=5,
        )
        config.load()
        gc.freeze()  # Or each full collection would stop a request to walk all of Django.
        server = uvicorn.Server(config)
        logger.info("Listening on %s", local_url(self.listener))
        with on_stop_signal(lambda number: server.handle_exit(number, None)):
            server.run(sockets=[self.listener])
