"""Amounts as people type them. What could be read in two ways is refused, never guessed."""

import re
from decimal import Decimal

from babel.numbers import get_currency_symbol
from django.core.exceptions import ValidationError

from approvals.saga.money import MAX_AMOUNT, currency_exponent

_GROUPED = re.compile(
    r"[1-9][0-9]{0,2}([., '])[0-9]{3}(\1[0-9]{3})*|[1-9][0-9]?(,[0-9]{2})+,[0-9]{3}"
)
_EITHER = re.compile(r"([1-9][0-9]{0,2})[.,]([0-9]{3})")
UNREADABLE = "Type an amount such as 1234.50, 1,234.50 or 1.234,50."


def parse_money(text: str, currency: str) -> int:
    """Major units in, minor units out."""
    exponent = currency_exponent(currency)
    minor = parse_amount(_without_currency(text, currency), exponent).scaleb(exponent)
    if minor != minor.to_integral_value():
        places = f"at most {exponent} decimal places" if exponent else "no decimal places"
        raise ValidationError(f"An amount in {currency} has {places}.")
    if minor > MAX_AMOUNT:
        raise ValidationError("This amount is too large.")
    return int(minor)


def parse_amount(text: str, exponent: int = 2) -> Decimal:
    text = re.sub(r" ?([.,]) ?", r"\1", " ".join(text.replace("\u2019", "'").split()))
    if exponent and (found := _EITHER.fullmatch(text)):
        thousands, fraction = found[1] + found[2], f"{found[1]}.{found[2]}"
        other = f"{fraction}0" if exponent >= 3 else f"at most {exponent} decimal places"
        raise ValidationError(
            f"{text} could mean {thousands} or {fraction}. Type {thousands}, or {other}."
        )
    if _GROUPED.fullmatch(text):
        whole, point, fraction = text, "", ""
    elif found := re.fullmatch(r"(.*)([.,])([0-9]+)", text):
        whole, point, fraction = found[1] or "0", found[2], found[3]
    else:
        whole, point, fraction = text, "", ""
    is_grouped = _GROUPED.fullmatch(whole) and not (point and point in whole)
    digits = re.sub("[^0-9]", "", whole)
    # Decimal would round a number of more than 28 digits.
    if not (is_grouped or re.fullmatch("[0-9]+", whole)) or len(digits + fraction) > 24:
        raise ValidationError(UNREADABLE)
    return Decimal(f"{digits}.{fraction or 0}")


def _without_currency(text: str, currency: str) -> str:
    """Only its own: an amount typed in another currency must not pass."""
    own = f"(?:{re.escape(currency)}|{re.escape(get_currency_symbol(currency, 'en_US'))})"
    return re.sub(rf"^{own}|{own}$", "", text.strip(), flags=re.IGNORECASE)
