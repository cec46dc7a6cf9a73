"""What makes two requests the same, and what makes them alike enough to ask a person.

Intents are stored, so the formulas here never change. A new way to compare is a new `Identity`.
"""

import unicodedata
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from approvals.saga.meaning import ANY_ITEM, Formats, meant
from approvals.saga.terms import Terms
from approvals.saga.values import Json, JsonObject, canonical, digest

_GIVEN_NULL = "\tnull"  # No loosened text has a tab.


@dataclass(frozen=True)
class Identity:
    """How one version of an action fingerprints its requests."""

    names: tuple[str, ...]
    formats: Formats = ()
    tells_null_from_absent: bool = False

    @classmethod
    def of(cls, terms: Terms) -> "Identity":
        formats = tuple(
            one for one in terms.formats if set(one[0][:1]) & {*terms.identity, ANY_ITEM}
        )
        # A null does not rule out a duplicate where money moves, or where it may be a default.
        fills_null = any(terms.defaults.get(name, "") is None for name in terms.identity)
        return cls(terms.identity, formats, not (terms.has_money or fills_null))

    def intent(self, action: str, args: JsonObject) -> str:
        """A forgiving fingerprint: `1042`, `"1042"` and `" 1042"` are one order.

        A match only ever asks a person, so matching too much is the safe side.
        """
        values = self.values(args, self.names)
        return digest([action, [values[name] for name in self.names]])

    def parts(self, action: str, args: JsonObject, names: Iterable[str] | None = None) -> set[int]:
        """A fingerprint for each name, so that a version with only some of them finds the step."""
        if len(self.names) < 2:
            return set()
        values = self.values(args, self.names if names is None else names)
        return {int(digest([action, sorted(self.names), *one])[:15], 16) for one in values.items()}

    def values(self, args: JsonObject, names: Iterable[str]) -> dict[str, Json]:
        null, args = _GIVEN_NULL if self.tells_null_from_absent else "", meant(args, self.formats)
        return {name: _loosely(args[name], null) if name in args else "" for name in names}


@dataclass(frozen=True)
class Likeness:
    """A step is like a request if it has one of these intents, or all parts of one group."""

    intents: frozenset[str]
    groups: frozenset[frozenset[int]]
    locks: frozenset[str]  # two requests that are alike have one in common

    def covers(self, intent: str, parts: Collection[int]) -> bool:
        return intent in self.intents or any(group.issubset(parts) for group in self.groups)


def likeness_of(terms: Terms, args: JsonObject, others: Iterable[Identity]) -> Likeness:
    """`others` are the identities that the action has, or has ever had."""
    own, action = Identity.of(terms), terms.name
    intents, groups, locks = set[str](), set[frozenset[int]](), set[str]()
    # Before an argument had its default, the same request was stored without it.
    as_given = {
        name: value
        for name, value in args.items()
        if name not in terms.defaults or terms.defaults[name] != value
    }
    for identity in {own, *others}:
        shared = sorted(set(identity.names) & set(own.names))
        for spelling in (args, as_given) if len(as_given) < len(args) else (args,):
            if shared or all(name in spelling for name in identity.names) or identity == own:
                intents.add(identity.intent(action, spelling))
                locks.add(digest([action, identity.values(spelling, identity.names)]))
            if 0 < len(shared) < len(identity.names):
                groups.add(frozenset(identity.parts(action, spelling, shared)))
            if shared:
                locks.add(digest([action, identity.values(spelling, shared)]))
    return Likeness(frozenset(intents), frozenset(groups), frozenset(locks))


def identity_of(terms: Terms, args: JsonObject) -> str:
    """Exact, where an intent is forgiving."""
    named = {name: args[name] for name in terms.identity if name in args}
    return canonical(meant(named, terms.formats))


def differing(
    first: JsonObject, second: JsonObject, ignoring: Iterable[str] = (), formats: Formats = ()
) -> list[str]:
    first, second = meant(first, formats), meant(second, formats)
    return [
        name
        for name in sorted({*first, *second}.difference(ignoring))
        if name not in first
        or name not in second
        or canonical(first[name]) != canonical(second[name])
    ]


def _loosely(value: Json, null: str) -> Json:
    if isinstance(value, Mapping):
        return {name: _loosely(item, null) for name, item in value.items()}
    if isinstance(value, list):
        return sorted(canonical(_loosely(item, null)) for item in value)
    if value is None:
        return null
    text = unicodedata.normalize("NFKC", str(value))
    return "".join(char for char in text.casefold() if char.isprintable() and not char.isspace())
