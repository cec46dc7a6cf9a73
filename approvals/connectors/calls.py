"""One call on a connection: its settings, its deadline, and the tidying of its result."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from approvals.catalog import CatalogConnection
from approvals.connectors.connector import connector_of
from approvals.connectors.tidying import Tidier
from approvals.connectors.transport.http import NoReply, NotSent
from approvals.connectors.transport.wire import Deadline
from approvals.saga.errors import Invalid
from approvals.saga.readings import Finding, Reading, Verdict

logger = logging.getLogger(__name__)


class Call:
    """The deadline runs from its creation. Its methods never raise."""

    def __init__(self, connection: CatalogConnection, within: timedelta = timedelta.max) -> None:
        self.deadline = Deadline.after(min(within, connection.timeout))
        self.connector = connector_of(connection)
        self.settings: Any = None
        self._connection = connection

    def reading(self, work: Callable[[], Reading], *, unsent: Verdict, lost: Verdict) -> Reading:
        try:
            self._resolve()
            reading = work()
        except Exception as error:
            reading = Reading(unsent if isinstance(error, NotSent) else lost, _cause(error))
        return self._tidier().reading(reading)

    def finding(self, name: str, work: Callable[[], Finding]) -> Finding:
        try:
            self._resolve()
            finding = work()
        except Exception as error:
            finding = Finding(name, None, detail=_cause(error))
        return self._tidier().finding(finding)

    def _tidier(self) -> Tidier:
        if self.settings is None:
            return Tidier()
        return Tidier(self.connector.secrets(self._connection, self.settings))

    def _resolve(self) -> None:
        try:
            self.settings = self._connection.resolve()
        except Invalid as error:
            raise NotSent(error.message) from None


def _cause(error: Exception) -> str:
    if isinstance(error, NoReply):
        return str(error)
    logger.error("A connector failed unexpectedly", exc_info=error)
    return f"Unexpected {type(error).__name__} in the connector; see the worker's log"
