"""Django's settings. What an operator may change comes from the SHISUI_ variables in docs/commands.md."""

import os
from datetime import timedelta
from urllib.parse import urlsplit

import django_stubs_ext
from django.http.request import split_domain_port

from shisui.site import databases, queues
from shisui.site.data_folder import data_folder, secret_key
from shisui.site.edge import environment, logs

django_stubs_ext.monkeypatch()  # lets annotations subscript Django's classes

DATA_DIR = data_folder()
IS_DEMO = (DATA_DIR / "sample-data").exists()
SECRET_KEY = secret_key(DATA_DIR)
DEBUG = False

SITE_URL = environment.site_url()
TRUSTED_PROXIES = environment.proxies()
METRICS_TOKEN = environment.metrics_token()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *environment.listed("SHISUI_HOSTS")]
if SITE_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(SITE_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
if SITE_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$", "^api/sensors/push$"]  # for machines on the local network
    SECURE_HSTS_SECONDS = 180 * 24 * 3600  # browsers' preload lists want a year, so nobody can enter the name there
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
FILE_UPLOAD_TEMP_DIR = environment.upload_folder()

INSTALLED_APPS = [
    "shisui.site",
    "shisui.apps.accounts",
    "shisui.apps.branding",
    "shisui.apps.notify",
    "shisui.apps.people",
    "shisui.apps.sources",
    "shisui.apps.catalog",
    "shisui.apps.learning",
    "shisui.apps.prices",
    "shisui.apps.market",
    "shisui.apps.trade",
    "shisui.apps.supervision",
    "shisui.apps.sensors",
    "shisui.apps.semantic",
    "shisui.apps.search",
    "shisui.apps.federation",
    "shisui.apps.collect",
    "shisui.apps.watch",
    "shisui.apps.subscriptions",
    "shisui.apps.feed",
    "shisui.apps.briefings",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
]
MIDDLEWARE = [
    "shisui.site.edge.observing.ObservingMiddleware",
    "shisui.site.edge.proxies.ProxyMiddleware",
    "shisui.site.edge.policy.ContentPolicyMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "shisui.site.middleware.ChineseFirstLocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "shisui.site.edge.bodies.BodyLimitMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "shisui.apps.accounts.access.AccessMiddleware",
    "shisui.site.middleware.HugeNumberMiddleware",
    "shisui.apps.accounts.audit.AuditMiddleware",
    "shisui.apps.learning.knowledge.KnowledgeMiddleware",
    "shisui.apps.search.outage.SearchOutageMiddleware",
    "axes.middleware.AxesMiddleware",
    "shisui.site.kept_pages.KeptPagesMiddleware",
]
ROOT_URLCONF = "shisui.site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.static"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "shisui.apps.accounts.access.audiences",
                "shisui.apps.notify.inbox.unread",
                "shisui.site.views.installation",
            ],
        },
    }
]
CACHES = {
    name: {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": name}
    for name in ("default", "pages", "template_fragments")
}
KEPT_PAGE_SECONDS = 0  # `wsgi.py` raises it: only a real server keeps pages
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # serves from the package, so there is no collectstatic step
WHITENOISE_MAX_AGE = 3600

DATABASE_URL = os.environ.get("SHISUI_DATABASE_URL")
DATABASES = {"default": databases.postgresql(DATABASE_URL) if DATABASE_URL else databases.sqlite(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = os.environ.get("SHISUI_REDIS_URL")
HUEY = queues.redis(REDIS_URL, f"{SECRET_KEY} {DATABASES['default']['NAME']}") if REDIS_URL else queues.sqlite(DATA_DIR)
OPENSEARCH_URL = os.environ.get("SHISUI_OPENSEARCH_URL", "")
OPENSEARCH_CA = os.environ.get("SHISUI_OPENSEARCH_CA", "")
OPENSEARCH_PREFIX = os.environ.get("SHISUI_OPENSEARCH_PREFIX") or "shisui"
OPENSEARCH_SHARDS = os.environ.get("SHISUI_OPENSEARCH_SHARDS") or "1"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "shisui.apps.accounts.backends.MobileBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "desk"
LOGOUT_REDIRECT_URL = "home"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "shisui.apps.accounts.limits.address_of"
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_RESET_ON_SUCCESS = True
AXES_ENABLE_ADMIN = False
AXES_DISABLE_ACCESS_LOG = True  # it would keep every sign-in's name and address for ever

LANGUAGE_CODE = "zh-hans"
LANGUAGES = [("zh-hans", "简体中文"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
TIME_ZONE = "Asia/Shanghai"

LOGGING = logs.configuration(
    level=environment.choice("SHISUI_LOG_LEVEL", "warning", "error", "info", "debug"),
    has_access_log=environment.choice("SHISUI_ACCESS_LOG", "off", "on") == "on",
)
