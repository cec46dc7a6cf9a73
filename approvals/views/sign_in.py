from typing import Any

from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView, LogoutView

from approvals.views.sessions import DRAFT


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match.",
    }


class SignIn(LoginView):
    """Also for someone who is signed in, since a rule may demand a fresh sign-in."""

    template_name = "sign_in.html"
    form_class = SignInForm

    def get_initial(self) -> dict[str, Any]:
        return {"username": self.request.user.get_username()}

    def get_context_data(self, **given: Any) -> dict[str, Any]:
        return {**super().get_context_data(**given), "interrupted": DRAFT in self.request.session}


sign_in = SignIn.as_view()
sign_out = LogoutView.as_view(next_page="sign-in")
