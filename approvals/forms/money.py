"""Amounts as people type them. What could be read in two ways is refused, never guessed."""

import re
import unicodedata
from decimal import Decimal

from babel import Locale, UnknownLocaleError
from babel.numbers import get_currency_symbol, get_decimal_symbol
from django.core.exceptions import ValidationError

from approvals.saga.money import MAX_AMOUNT, currency_exponent

_GROUPED = re.compile(
    r"[1-9][0-9]{0,2}([., '])[0-9]{3}(\1[0-9]{3})*|[1-9][0-9]?(,[0-9]{2})+,[0-9]{3}"
)
_EITHER = re.compile(r"([1-9][0-9]{0,2})[.,]([0-9]{3})")
UNREADABLE = "Type an amount such as 1234.50, 1,234.50 or 1.234,50."


def parse_money(text: str, currency: str) -> int:
    """Major units in, minor units out."""
    exponent, home = currency_exponent(currency), _home_of(currency)
    # 1,500 is no amount of dollars but one. Of euros or dinars it may be one and a half.
    comma_groups = exponent < 3 and home is not None and get_decimal_symbol(home) == "."
    number = _without_currency(text, currency, home)
    minor = _parse_number(number, exponent, comma_groups).scaleb(exponent)
    if minor != minor.to_integral_value():
        places = f"at most {exponent} decimal places" if exponent else "no decimal places"
        raise ValidationError(f"An amount in {currency} has {places}.")
    if minor > MAX_AMOUNT:
        raise ValidationError("This amount is too large.")
    return int(minor)


def parse_amount(text: str) -> Decimal:
    """A bound in any currency. A sign is allowed and narrows nothing, since many share theirs."""
    signs = re.escape("$" + "".join(_signs_in(text)))
    bare = re.sub(rf"^[A-Za-z]{{0,2}}[{signs}]|[{signs}]$", "", text.strip())
    return _parse_number(bare, 2, comma_groups=True)


def _parse_number(text: str, exponent: int, comma_groups: bool) -> Decimal:
    text = re.sub(r" ?([.,]) ?", r"\1", " ".join(text.replace("\u2019", "'").split()))
    if exponent and not (comma_groups and "," in text) and (found := _EITHER.fullmatch(text)):
        thousands, fraction = found[1] + found[2], f"{found[1]}.{found[2]}"
        other = f"{fraction}0" if exponent >= 3 else f"at most {exponent} decimal places"
        raise ValidationError(
            f"{text} could mean {thousands} or {fraction}. Type {thousands}, or {other}."
        )
    if _GROUPED.fullmatch(text):
        whole, point, fraction = text, "", ""
    elif found := re.fullmatch(r"(.*)([.,])([0-9]*)", text) if len(text) > 1 else None:
        whole, point, fraction = found[1] or "0", found[2], found[3]
    else:
        whole, point, fraction = text, "", ""
    # 1,5000 is likelier a slip for 1,500 or 15,000 than one and a half.
    if comma_groups and point == "," and len(fraction) > 3:
        raise ValidationError(UNREADABLE)
    is_grouped = _GROUPED.fullmatch(whole) and not (point and point in whole)
    digits = re.sub("[^0-9]", "", whole)
    # Decimal would round a number of more than 28 digits.
    if not (is_grouped or re.fullmatch("[0-9]+", whole)) or len(digits + fraction) > 24:
        raise ValidationError(UNREADABLE)
    return Decimal(f"{digits}.{fraction or 0}")


def _without_currency(text: str, currency: str, home: Locale | None) -> str:
    """Only its own: an amount typed in another currency must not pass."""
    symbols = {get_currency_symbol(currency, locale) for locale in ("en_US", home or "en_US")}
    signs = {sign for symbol in symbols for sign in _signs_in(symbol)}
    with_country = {currency[:2] + gap + sign for sign in signs for gap in ("", " ")}
    names = sorted({currency, *symbols, *with_country}, key=len, reverse=True)
    own = "|".join(map(re.escape, names))
    bare = re.sub(rf"^(?:(?:{own})\s*){{1,2}}|(?:{own})$", "", text.strip(), flags=re.IGNORECASE)
    if _signs_in(bare) or re.search(r"^[A-Z]{3}(?![A-Z])|(?<![A-Z])[A-Z]{3}$", bare):
        raise ValidationError(f"Type an amount in {currency}: this one names another currency.")
    return bare


def _signs_in(text: str) -> list[str]:
    return [one for one in text if unicodedata.category(one) == "Sc"]


def _home_of(currency: str) -> Locale | None:
    """A currency's code begins with its country's, unless several countries share it."""
    try:
        return Locale.parse(f"und_{currency[:2]}")
    except UnknownLocaleError:
        return None
