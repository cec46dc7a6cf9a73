"""The shop's SMTP server, its mailbox and its faults."""

import asyncio
import email.policy
import socket
import ssl
import threading
from dataclasses import dataclass
from email import message_from_bytes
from typing import Any

from aiosmtpd.smtp import SMTP, AuthResult, Envelope, LoginPassword, Session

from oversight.demo.shop.books import timestamp
from oversight.demo.shop.server import HOST
from oversight.demo.shop.store import Row, Store
from oversight.demo.shop.switches import Hold, Switches

# "data" is the DATA command; "dot" is the end of the message.
STAGES = ("greeting", "auth", "mail", "rcpt", "data", "dot", "quit")


@dataclass(frozen=True)
class _Fault:
    code: int | None = None
    hold: Hold | None = None  # with neither, the connection is dropped


class MailServer:
    """Each fault applies to the next `times` sessions, or until `clear()` with `times=None`."""

    def __init__(
        self,
        store: Store | None = None,
        *,
        port: int = 0,
        starttls: ssl.SSLContext | None = None,
        implicit_tls: ssl.SSLContext | None = None,
        login: tuple[str, str] | None = None,
        utf8_addresses: bool = True,
    ) -> None:
        self.port = port
        self._store = store or Store()
        self._implicit_tls = implicit_tls
        self._login = login
        self._options: dict[str, Any] = {
            "hostname": "shop.example.com",
            "enable_SMTPUTF8": utf8_addresses,
            "tls_context": starttls,
            "require_starttls": starttls is not None,
            "auth_require_tls": False,
            "authenticator": self._authenticate,
        }
        self._faults = Switches[_Fault](STAGES)
        self._refused: dict[str, int] = {}

    @property
    def messages(self) -> list[Row]:
        """`sender` and `recipients` (the envelope), `subject`, `text`, `html`, `raw` and more."""
        return self._store.rows("mailbox")

    def refuse(self, *addresses: str, code: int = 550) -> None:
        self._refused.update(dict.fromkeys(addresses, code))

    def answer(self, stage: str, code: int, *, times: int | None = 1) -> None:
        """At "dot", the message is not kept."""
        self._faults.add(stage, _Fault(code=code), times)

    def drop(self, stage: str, *, times: int | None = 1) -> None:
        """At "dot", the message is kept."""
        self._faults.add(stage, _Fault(), times)

    def hang(self, stage: str = "greeting", *, times: int | None = 1) -> Hold:
        """At "dot", the message is kept."""
        hold = Hold()
        self._faults.add(stage, _Fault(hold=hold), times)
        return hold

    def clear(self) -> None:
        self._refused.clear()
        for fault in self._faults.clear():
            if fault.hold:
                fault.hold.release()

    def start(self) -> "MailServer":
        listener = socket.create_server((HOST, self.port), backlog=1024)
        self.port = listener.getsockname()[1]
        self._loop = asyncio.new_event_loop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(
            target=self._run, args=(listener,), name="shop-smtp", daemon=True
        )
        self._thread.start()
        return self

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def _run(self, listener: socket.socket) -> None:
        with listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listener))

    async def _serve(self, listener: socket.socket) -> None:
        server = await self._loop.create_server(
            lambda: _Session(self, self._faults, self._options),
            sock=listener,
            ssl=self._implicit_tls,
            backlog=1024,
        )
        await self._stopping.wait()
        server.close()

    def _authenticate(self, *hook_arguments: Any) -> AuthResult:
        given: LoginPassword = hook_arguments[-1]
        valid = self._login in (None, (given.login.decode(), given.password.decode()))
        return AuthResult(success=valid, handled=False)

    async def handle_RCPT(
        self, server: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        if self._login and not session.authenticated:
            return "530 Authentication required"
        if code := self._refused.get(address):
            return f"{code} No mail for this recipient"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server: "_Session", session: Session, envelope: Envelope) -> str:
        fault = self._faults.take("dot")
        if not (fault and fault.code):
            self._keep(envelope)
        return await server.suffer(fault) or "250 Queued"

    def _keep(self, envelope: Envelope) -> None:
        raw = envelope.original_content or b""
        message = message_from_bytes(raw, policy=email.policy.default)
        row: Row = {
            "sender": envelope.mail_from,
            "recipients": envelope.rcpt_tos,
            "received_at": timestamp(),
            "raw": raw.decode(errors="replace"),
        }
        for header in ("from", "to", "cc", "subject", "message-id", "auto-submitted"):
            row[header.replace("-", "_")] = str(message.get(header, ""))
        for name, subtype in (("text", "plain"), ("html", "html")):
            part = message.get_body((subtype,))
            row[name] = part.get_content().replace("\r\n", "\n") if part else ""
        with self._store.lock:
            self._store.put("mailbox", str(self._store.count("mailbox")), row)


class _Session(SMTP):
    def __init__(self, mail: MailServer, faults: Switches[_Fault], options: dict[str, Any]) -> None:
        super().__init__(mail, **options)
        self._faults = faults
        self._greeted = False

    async def suffer(self, fault: _Fault | None) -> str | None:
        """The reply that replaces the normal one, if any."""
        if fault is None:
            return None
        if fault.code:
            return f"{fault.code} The shop was told to answer {fault.code}"
        if fault.hold is None:
            raise ConnectionResetError  # aiosmtpd closes the connection
        fault.hold.arrive()
        while not fault.hold.released:
            await asyncio.sleep(0.02)
        return None

    async def push(self, status: Any) -> None:
        if not self._greeted:
            self._greeted = True
            try:
                status = await self.suffer(self._faults.take("greeting")) or status
            except ConnectionResetError:
                self._writer.close()
                return
        await super().push(status)

    async def _command(self, stage: str, argument: str | None) -> None:
        if reply := await self.suffer(self._faults.take(stage)):
            await self.push(reply)
        else:
            await getattr(super(), f"smtp_{stage.upper()}")(argument)

    async def smtp_AUTH(self, arg: str) -> None:
        await self._command("auth", arg)

    async def smtp_MAIL(self, arg: str | None) -> None:
        await self._command("mail", arg)

    async def smtp_RCPT(self, arg: str | None) -> None:
        await self._command("rcpt", arg)

    async def smtp_DATA(self, arg: str) -> None:
        await self._command("data", arg)

    async def smtp_QUIT(self, arg: str) -> None:
        await self._command("quit", arg)
