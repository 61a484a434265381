"""The product's settings, on a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["ALIGNUI_DATA"] = tempfile.mkdtemp(prefix="alignui-tests-")
atexit.register(shutil.rmtree, os.environ["ALIGNUI_DATA"], ignore_errors=True)

from alignui.settings import *  # noqa: F403
from alignui.settings import DATA_DIR, DATABASES, MIDDLEWARE

# A file, not memory: the live server's threads and real workers need connections of their own.
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["ENGINE"] = "tests.strict_sqlite"
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
MIDDLEWARE = [*MIDDLEWARE, "tests.reload_guard.middleware"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Jobs wait in the database for `run_waiting`; the tests of RQ start processes of their own.
REDIS_URL = ""
