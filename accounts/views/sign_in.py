"""One sign-in, for the console and the operators' admin."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash, views
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, SetPasswordForm
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect
from django.urls import path

from accounts.authentication import TENANT_SESSION_KEY, memberships
from accounts.views.forms import form_page, posted
from accounts.views.pages import local_url, page, secured
from core.actors import Actor
from core.errors import NotFound

PASSWORD_HELP = "At least 10 characters, not a common password and not like your name."


class SignInForm(AuthenticationForm):
    error_messages = {**AuthenticationForm.error_messages, "invalid_login": "That name and password do not match."}


class WelcomeForm(SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: User, **options: object) -> None:
        super().__init__(*args, **options)
        self.fields["new_password1"].help_text = PASSWORD_HELP


sign_in = views.LoginView.as_view(template_name="accounts/sign_in.html", form_class=SignInForm)
welcome = views.PasswordResetConfirmView.as_view(
    template_name="accounts/welcome.html",
    form_class=WelcomeForm,
    post_reset_login=True,
    post_reset_login_backend="django.contrib.auth.backends.ModelBackend",
    success_url="/",
)


def admin_sign_in(request: HttpRequest) -> HttpResponse:
    """Django's admin sends here whoever is not an operator."""
    wanted = local_url(request, request.GET.get("next")) or "/admin/"
    if not request.user.is_authenticated:
        return views.redirect_to_login(wanted)
    if not request.user.is_staff:
        raise PermissionDenied
    return redirect(wanted)


@page(methods=["POST"])
def switch_tenant(request: HttpRequest, actor: Actor) -> HttpResponse:
    wanted = request.POST.get("tenant")
    if wanted not in [str(member.tenant_id) for member in memberships(request)]:
        raise NotFound("tenant")
    request.session[TENANT_SESSION_KEY] = wanted
    # A form left open in another tab must not write to the new tenant.
    rotate_token(request)
    return redirect(local_url(request, request.POST.get("next")) or "/")


@page(methods=["GET", "POST"])
def change_password(request: HttpRequest, actor: Actor) -> HttpResponse:
    assert isinstance(request.user, User)
    form = PasswordChangeForm(request.user, posted(request))
    form.fields["new_password1"].help_text = PASSWORD_HELP
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed, and you are signed out everywhere else.")
        return redirect("/")
    return form_page(request, form, title="Change password", submit="Change password", back="/")


urlpatterns = [
    path("sign-in/", secured(sign_in), name="sign-in"),
    path("sign-out/", secured(views.LogoutView.as_view(next_page="sign-in")), name="sign-out"),
    path("admin/login/", admin_sign_in),
    path("welcome/<uidb64>/<token>/", secured(welcome), name="welcome"),
    path("switch-tenant/", switch_tenant, name="switch-tenant"),
    path("settings/password/", change_password, name="change-password"),
]
