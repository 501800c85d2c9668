from shisui.apps.sensors.models.alarms import Alarm, Checker, Roster, Rule, Watch
from shisui.apps.sensors.models.corrections import Correction, Retention
from shisui.apps.sensors.models.places import Channel, Point, Site
from shisui.apps.sensors.models.polling import PolledFile, Polling
from shisui.apps.sensors.models.sources import Binding, DataSource, Import
from shisui.apps.sensors.models.uploads import Draft, Upload, Vacated

__all__ = [
    "Alarm",
    "Binding",
    "Channel",
    "Checker",
    "Correction",
    "DataSource",
    "Draft",
    "Import",
    "Point",
    "PolledFile",
    "Polling",
    "Retention",
    "Roster",
    "Rule",
    "Site",
    "Upload",
    "Vacated",
    "Watch",
]
