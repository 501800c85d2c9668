from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

_ACTION_NAMES = {
    "briefings": _("Made a briefing"),
    "briefing-schedule": _("Changed the schedule of briefings"),
    "briefing-internal": _("Downloaded an internal briefing"),
}


class BriefingsConfig(AppConfig):
    name = "shisui.apps.briefings"

    def ready(self) -> None:
        from shisui.apps.accounts import audit, desk, personal_data
        from shisui.apps.briefings import personal
        from shisui.apps.briefings.models import READERS, TOPIC
        from shisui.apps.notify.outbox import register_topic

        register_topic(TOPIC, _("Briefings"), READERS)
        audit.ACTION_NAMES.update(_ACTION_NAMES)
        desk.register(personal.desk_items)
        personal_data.register("briefings", export=personal.export, erase=personal.erase)
