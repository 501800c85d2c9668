from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

ALARM_TOPIC = "sensor-alarms"


class SensorsConfig(AppConfig):
    name = "shisui.apps.sensors"

    def ready(self) -> None:
        from shisui.apps.accounts import desk, personal_data
        from shisui.apps.notify.topics import register_topic
        from shisui.apps.sensors.alarms import personal
        from shisui.apps.sensors.places import desk_items
        from shisui.apps.sensors.storage import personal as corrections
        from shisui.apps.sensors.visibility import KEEPERS

        desk.register(desk_items.items)
        desk.register(personal.desk_items)
        personal_data.register("sensor_alarms", export=personal.export, erase=personal.erase)
        personal_data.register("sensor_corrections", export=corrections.export, erase=corrections.erase)
        register_topic(ALARM_TOPIC, _("Sensor alarms"), KEEPERS)
