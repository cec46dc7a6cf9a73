"""Builds an email whose every part arrives exactly as it was given."""

import hashlib
from collections.abc import Sequence
from datetime import UTC, datetime
from email import policy
from email.header import Header
from email.message import EmailMessage
from email.utils import format_datetime

# Folding a header again would parse it again, and decode what was meant as text.
POLICY = policy.SMTP.clone(refold_source="none")
_PLAIN_SUBJECT_CHARS = 900  # a line may have 998


def compose(
    *,
    sender: str,
    to: Sequence[str],
    subject: str,
    message_id: str,
    text: str | None = None,
    html: str | None = None,
    cc: Sequence[str] = (),
) -> EmailMessage:
    """Blind copies are not named here: they belong in `deliver`'s recipients alone."""
    message = EmailMessage(POLICY)
    message["From"] = sender
    for name, addresses in (("To", to), ("Cc", cc)):
        if addresses:
            message.set_raw(name, ",\n ".join(addresses))
    message.set_raw("Subject", _encoded_subject(subject))
    message["Date"] = format_datetime(datetime.now(UTC))
    message.set_raw("Message-ID", message_id)
    if html is not None and text is None:
        message.set_content(html, subtype="html", cte="quoted-printable")
        return message
    message.set_content(text or "", cte="quoted-printable")
    if html is not None:
        message.add_alternative(html, subtype="html", cte="quoted-printable")
        # Quoted-printable text never contains "=_".
        message.set_boundary(f"=_{hashlib.sha256(message_id.encode()).hexdigest()[:32]}")
    return message


def _encoded_subject(subject: str) -> str:
    is_plain = subject.isascii() and subject.isprintable() and "=?" not in subject
    if is_plain and len(subject) <= _PLAIN_SUBJECT_CHARS:
        return subject
    return Header(subject, "utf-8", header_name="Subject").encode(maxlinelen=76)
