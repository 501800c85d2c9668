import gc
import os
import threading

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from shisui.engine.processes import GC_THRESHOLD, when_parent_dies
from shisui.site.startup import start_django

gc.set_threshold(GC_THRESHOLD)
start_django()
when_parent_dies(lambda: os._exit(1))
application = get_wsgi_application()

from shisui.site import warming  # noqa: E402 - it needs Django to have started

settings.KEPT_PAGE_SECONDS = 10
threading.Thread(target=warming.warm_up, name="warming", daemon=True).start()
