"""One recipient value is one address."""

import re

_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LABEL = r"[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
_ADDRESS = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@{_LABEL}(?:\.{_LABEL})*")


def is_address(value: object) -> bool:
    """One bare ASCII address: no name, comma, space, line break or look-alike letter."""
    if not isinstance(value, str) or len(value) > 254:
        return False
    # Mail libraries decode `=?…?=` inside an address, which would change the recipient.
    return bool(_ADDRESS.fullmatch(value)) and "=?" not in value
