import atexit
import os
import shutil
import tempfile

from tests.support.services import IS_PRODUCTION, own_name, postgresql_server, production_variables

for _name in [name for name in os.environ if name.startswith("SHISUI_")]:  # they may name a real installation
    del os.environ[_name]
_SERVICES = production_variables(postgresql_server().geturl(), own_name()) if IS_PRODUCTION else {}
os.environ.update(_SERVICES)
os.environ["SHISUI_DATA"] = tempfile.mkdtemp(prefix="shisui-test-")
atexit.register(shutil.rmtree, os.environ["SHISUI_DATA"], ignore_errors=True)

from shisui.site.settings import *  # noqa: E402, F403
from shisui.site.settings import DATA_DIR, DATABASE_URL, DATABASES  # noqa: E402

for _name in _SERVICES:  # commands that tests start get their own
    del os.environ[_name]

# A file, as in production: threads cannot share an in-memory database safely.
DATABASES["default"]["TEST"] = {"NAME": DATA_DIR.name if DATABASE_URL else DATA_DIR / "test.sqlite3"}
if DATABASE_URL:  # a test is one transaction, however long it takes
    DATABASES["default"]["OPTIONS"]["options"] += " -c idle_in_transaction_session_timeout=0"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
