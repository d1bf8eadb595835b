"""Pawl's settings. Everything an operator can set comes from the environment; see docs/configuration.md."""

import gc
import os
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from django.conf import global_settings
from django.core.exceptions import ImproperlyConfigured

from config.environment import data_folder, env, public_url, secret_key
from config.operations.settings import *  # noqa: F403
from config.operations.settings import PAWL_LOG_FORMATTER

# Lets Django's classes take type parameters at run time.
django_stubs_ext.monkeypatch()
# The threads of a BLAS pool spin while idle, and take the cores from requests.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# At the default of 700 new objects, looking for cycles takes longer than reading a large result does.
gc.set_threshold(50_000)

PAWL_DATA_DIR = data_folder()
PAWL_PUBLIC_URL = public_url(PAWL_DATA_DIR)
PAWL_OUTBOUND_ALLOW = env.list("PAWL_OUTBOUND_ALLOW", default=[])
PAWL_READS_PER_MINUTE = env.int("PAWL_READS_PER_MINUTE", default=1_000_000)
PAWL_WRITES_PER_MINUTE = env.int("PAWL_WRITES_PER_MINUTE", default=30_000)
PAWL_WORKER_THREADS = env.int("PAWL_WORKER_THREADS", default=8)
PAWL_EMBEDDING_MODEL = env.str("PAWL_EMBEDDING_MODEL", default="Xenova/all-MiniLM-L6-v2")
PAWL_RECEIPT_DAYS = env.int("PAWL_RECEIPT_DAYS", default=90)
PAWL_UNJUDGED_RUN_DAYS = env.int("PAWL_UNJUDGED_RUN_DAYS", default=0)
if min(PAWL_RECEIPT_DAYS, PAWL_UNJUDGED_RUN_DAYS) < 0:
    raise ImproperlyConfigured("PAWL_RECEIPT_DAYS and PAWL_UNJUDGED_RUN_DAYS cannot be negative.")
PAWL_APPS = ["core", "audit", "accounts", "registry", "evaluations", "promotions", "proposals", "memory", "config"]

SECRET_KEY = secret_key(PAWL_DATA_DIR)
DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", urlsplit(PAWL_PUBLIC_URL).hostname]
ALLOWED_HOSTS += env.list("PAWL_ALLOWED_HOSTS", default=[])
CSRF_TRUSTED_ORIGINS = [PAWL_PUBLIC_URL]
DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 1024 * 1024
FILE_UPLOAD_HANDLERS = ["core.uploads.LimitedUploads", *global_settings.FILE_UPLOAD_HANDLERS]

INSTALLED_APPS = [
    *PAWL_APPS,
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "core.request_ids.request_id_middleware",
    "config.operations.requests.observing_middleware",
    "core.api.routing.api_middleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "config.operations.library_pages.policy_middleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "config.urls"
USE_I18N = False
TIME_ZONE = "UTC"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
_ASSETS = _PACKAGE if (_PACKAGE / "static").is_dir() else _PACKAGE.parent
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

DATABASES: dict[str, dict[str, Any]]
if env.str("DATABASE_URL", default=""):
    DATABASES = {"default": env.db_url("DATABASE_URL")}
else:
    DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": PAWL_DATA_DIR / "pawl.sqlite3"}}
DATABASES["default"]["CONN_MAX_AGE"] = None
DATABASES["default"]["OPTIONS"] = {
    **(
        {
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
        }
        if DATABASES["default"]["ENGINE"].endswith("sqlite3")
        else {"connect_timeout": 5, "prepare_threshold": 1}
    ),
    **DATABASES["default"].get("OPTIONS", {}),
}

CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if CELERY_BROKER_URL := env.str("REDIS_URL", default=""):
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 1, "socket_timeout": 5, "max_retries": 0}
else:
    CELERY_BROKER_URL = "filesystem://localhost"
    CELERY_BROKER_TRANSPORT = "core.jobs.folder_broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        **dict.fromkeys(["data_folder_in", "data_folder_out", "control_folder"], str(PAWL_DATA_DIR / "broker")),
        "polling_interval": 0.02,
    }
# Installations that share a Redis database must not take each other's messages.
CELERY_TASK_DEFAULT_QUEUE = "pawl-" + "".join(filter(str.isalnum, Path(DATABASES["default"]["NAME"]).name))
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# The pool decides when to take a message; see core/jobs/threads.py.
CELERY_WORKER_PREFETCH_MULTIPLIER = 0

AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]
LOGIN_URL = "/sign-in/"
LOGIN_REDIRECT_URL = "/"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_VERBOSE = False

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.authentication.ActorAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": [],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "core.openapi.EndpointSchema",
    "UNAUTHENTICATED_USER": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Pawl",
    "DESCRIPTION": "Release control for AI agents.",
    "VERSION": "0.1.0",
    "OAS_VERSION": "3.1.0",
    "POSTPROCESSING_HOOKS": ["core.openapi.add_components"],
    "APPEND_COMPONENTS": {"securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}}},
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"chosen": PAWL_LOG_FORMATTER},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "chosen"}},
    "root": {"handlers": ["console"], "level": env.str("PAWL_LOG_LEVEL", default="WARNING").upper()},
    "loggers": {"django.request": {"level": "ERROR"}},
}
