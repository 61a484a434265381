"""Settings. Whatever differs between installations comes from the environment; docs/server.md lists it."""

import os
import zlib
from datetime import timedelta
from pathlib import Path

from aligners.version import VERSION
from alignui import environment

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/, static/ and fixtures/ inside the package; a clone has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_DIR = environment.data_folder()
SECRET_KEY = environment.secret_key(DATA_DIR)
DATABASES = {"default": environment.database(DATA_DIR)}
DEBUG = os.environ.get("ALIGNUI_DEBUG") == "1"

REDIS_URL = os.environ.get("REDIS_URL", "")
JOB_SILENCE = int(os.environ.get("ALIGNUI_JOB_SILENCE", 30))  # seconds without a sign of life from a job's worker

ROOT_URLCONF = "alignui.urls"
WSGI_APPLICATION = "alignui.wsgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
USE_I18N = False
TIME_ZONE = "UTC"

INSTALLED_APPS = [
    "alignui.serving",  # first, for its runserver and test commands
    "alignui.accounts",
    "alignui.corpora",
    "alignui.corpora.importing",
    "alignui.editor",
    "alignui.runs",
    "alignui.runs.jobs",
    "alignui.evaluation",
    "alignui.teams",
    "alignui.words",
    "alignui.language",
    "alignui.api",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "alignui.serving.middleware.Faults",
    "alignui.serving.repeats.KeepAnswer",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "alignui.accounts.middleware.Recognise",
    "django_htmx.middleware.HtmxMiddleware",
    "alignui.accounts.middleware.SignInRequired",
    "alignui.serving.repeats.AnswerRepeat",
    "django.contrib.messages.middleware.MessageMiddleware",
    "axes.middleware.AxesMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.contrib.humanize.templatetags.humanize", "alignui.pages"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

STATICFILES_DIRS = [ASSETS / "static"]
# The address changes whenever a file does, so browsers may keep each for good and the editor opens without asking.
_static = b"".join(file.read_bytes() for file in sorted(STATICFILES_DIRS[0].rglob("*.*")))
STATIC_URL = f"/static/{zlib.crc32(_static):08x}/"
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 24 * 3600
WHITENOISE_USE_FINDERS = True  # no collectstatic step

# Limits of one request.
LARGEST_REQUEST = 512 * 2**20
DATA_UPLOAD_MAX_MEMORY_SIZE = 100 * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 5_000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000

# Where it is reached.
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", *os.environ.get("ALIGNUI_HOSTS", "").replace(",", " ").split()]
PUBLIC_URL = ""
if _address := environment.public_address():
    PUBLIC_URL = _address.geturl()
    ALLOWED_HOSTS.append(str(_address.hostname))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
TRUSTED_PROXY = ""
if PUBLIC_URL.startswith("https:"):
    TRUSTED_PROXY = os.environ.get("ALIGNUI_PROXY", "127.0.0.1")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600

# Who gets in.
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = LOGIN_URL
SESSION_ENGINE = "alignui.accounts.sessions"
SESSION_COOKIE_NAME = "alignui_session"  # programs on 127.0.0.1 share their cookies, whatever their ports
SESSION_COOKIE_AGE = 30 * 24 * 3600
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
# By name and address together: a lab shares one address, and a stranger must not be able to lock a person out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_CALLABLE = "alignui.serving.error_pages.locked_out"
CSRF_FAILURE_VIEW = "alignui.serving.error_pages.stale_form"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "alignui.api.tokens.BearerToken",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["alignui.api.parsing.UnicodeJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "alignui.api.paging.Paging",
    "DEFAULT_SCHEMA_CLASS": "alignui.api.schema.Schema",
    "EXCEPTION_HANDLER": "alignui.api.errors.answer",
    "URL_FORMAT_OVERRIDE": None,  # `format` names an export's format
}
SPECTACULAR_SETTINGS = {
    "TITLE": "alignui",
    "VERSION": VERSION,
    "SCHEMA_PATH_PREFIX": "/api/",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_PERMISSIONS": REST_FRAMEWORK["DEFAULT_PERMISSION_CLASSES"],
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"timed": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {
        "terminal": {"class": "logging.StreamHandler", "formatter": "timed", "level": "WARNING"},
        "file": {
            "class": "logging.FileHandler",
            "filename": DATA_DIR / "alignui.log",
            "encoding": "utf-8",
            "delay": True,
            "formatter": "timed",
            "level": "ERROR",
        },
    },
    "root": {"handlers": ["terminal", "file"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.security.DisallowedHost": {"handlers": ["terminal"], "propagate": False},
        "axes": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
