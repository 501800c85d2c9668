from shisui.apps.watch.models.acting import Accused, Act, Match
from shisui.apps.watch.models.events import Event
from shisui.apps.watch.models.hits import Hit
from shisui.apps.watch.models.keys import Key
from shisui.apps.watch.models.scans import PendingScan, ScanLease
from shisui.apps.watch.models.topics import Topic

__all__ = ["Accused", "Act", "Event", "Hit", "Key", "Match", "PendingScan", "ScanLease", "Topic"]
