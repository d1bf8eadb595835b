"""The product's settings in a throwaway data folder. DATABASE_URL and REDIS_URL choose the back ends."""

import atexit
import os
import shutil
import tempfile

os.environ["PAWL_DATA_DIR"] = tempfile.mkdtemp(prefix="pawl-test-")
os.environ["PAWL_OUTBOUND_ALLOW"] = "127.0.0.1"
atexit.register(shutil.rmtree, os.environ["PAWL_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: F403
from config.settings import DATABASES, PAWL_DATA_DIR

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that threads see each other's commits as they do in production.
    DATABASES["default"]["TEST"] = {"NAME": str(PAWL_DATA_DIR / "test.sqlite3")}
else:
    DATABASES["default"]["TEST"] = {"NAME": f"pawl_test_{os.getpid()}"}

# Tests in this process run jobs themselves; those that start a server use the real broker.
CELERY_BROKER_URL, CELERY_BROKER_TRANSPORT, CELERY_BROKER_TRANSPORT_OPTIONS = "memory://localhost", "memory", {}
