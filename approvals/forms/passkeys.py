"""allauth's passkey forms, which let some of fido2's errors on malformed credentials escape."""

import struct
from typing import Any

from allauth.mfa.webauthn import forms


class _RefusingMalformed:
    def full_clean(self: Any) -> None:
        try:
            super().full_clean()  # type: ignore[misc]
        except (LookupError, AttributeError, TypeError, struct.error):
            self.add_error("credential", "That was not a passkey. Try again.")


class AddForm(_RefusingMalformed, forms.AddWebAuthnForm):  # type: ignore[misc]
    pass


class SecondFactorForm(_RefusingMalformed, forms.AuthenticateWebAuthnForm):  # type: ignore[misc]
    pass


class SignInForm(_RefusingMalformed, forms.LoginWebAuthnForm):  # type: ignore[misc]
    pass
