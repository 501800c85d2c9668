from django.utils import timezone

from shisui.apps.sensors.models import Alarm, Rule
from tests.support import sensors
from tests.support.people import person

KEEPERS = {"enterprise", "administrator"}
OVERSEERS = {"administrator"}
PAGES = {"sensor-alarms": (KEEPERS,), "sensor-rules": (KEEPERS,)}
OWNED = {
    "sensor-alarm": (OVERSEERS, "neighbours_alarm"),
    "sensor-rule-edit": (OVERSEERS, "alarm_rule"),
    "sensor-rule-mute": (OVERSEERS, "alarm_rule"),
    "sensor-rule-remove": (OVERSEERS, "spare_alarm_rule"),
    "sensor-rules-site": (OVERSEERS, "alarmed_site"),
    "sensor-rules-site-mute": (OVERSEERS, "alarmed_site"),
    "sensor-rules-roster": (OVERSEERS, "alarmed_site"),
    "sensor-rules-channel": (OVERSEERS, "alarmed_channel"),
    "sensor-rule-add": (OVERSEERS, "alarmed_channel"),
    "sensor-rules-channel-mute": (OVERSEERS, "alarmed_channel"),
}
API_OPERATIONS = {
    ("get", "/api/sensors/alarms"): (KEEPERS,),
    ("post", "/api/sensors/alarms/{id}/acknowledge"): (KEEPERS, "own_alarm"),
}


def arguments():
    own = sensors.channel(sensors.point(site="示例报警场地"))
    neighbours = sensors.channel(sensors.point(person("enterprise", "sample-alarmed-neighbour")))
    return {
        "own_alarm": _alarm(own).pk,
        "neighbours_alarm": _alarm(neighbours).pk,
        "alarm_rule": Rule.objects.create(channel=neighbours, high=30).pk,
        "spare_alarm_rule": Rule.objects.create(channel=neighbours, low=5).pk,
        "alarmed_site": neighbours.point.site_id,
        "alarmed_channel": neighbours.pk,
    }


def _alarm(channel):
    alarm = Alarm.objects.create(
        kind=Alarm.Kind.PROBE, channel=channel, began_at=timezone.now(), raised_at=timezone.now()
    )
    alarm.channels.add(channel)
    return alarm
