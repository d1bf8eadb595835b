"""Settings for email, logs, metrics and running behind a TLS proxy."""

from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from config.environment import env

_public_url = urlsplit(env.str("PAWL_PUBLIC_URL", default=""))

PAWL_METRICS_TOKEN: str = env.str("PAWL_METRICS_TOKEN", default="")

PAWL_SENDS_EMAIL = bool(env.str("EMAIL_URL", default=""))
DEFAULT_FROM_EMAIL = env.str("PAWL_EMAIL_FROM", default="") or f"pawl@{_public_url.hostname or 'localhost'}"
if PAWL_SENDS_EMAIL:
    vars().update(env.email_url("EMAIL_URL"))

match env.str("PAWL_LOG_FORMAT", default="") or "plain":
    case "plain":
        PAWL_LOG_FORMATTER = {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}
    case "json":
        PAWL_LOG_FORMATTER = {"()": "config.operations.logs.JsonFormatter"}
    case _:
        raise ImproperlyConfigured("PAWL_LOG_FORMAT must be plain or json.")

# Pawl does not speak TLS itself, so an https address means that a proxy stands in front.
if _public_url.scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = _public_url.netloc
    # Probes and agents on the private network do not come through the proxy.
    SECURE_REDIRECT_EXEMPT = [r"^(health|ready|metrics)$", r"^api/"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    AXES_CLIENT_IP_CALLABLE = "config.operations.proxy.client_address"
