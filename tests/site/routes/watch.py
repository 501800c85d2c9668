from shisui.apps.watch.gathering.shipped import shipped_topic
from tests.support.events import fake_drug, released
from tests.support.market import approved_listing
from tests.support.people import person
from tests.support.roles import EVERYONE, INSPECTORS, SUPERVISORS

PAGES = {
    "watch": (SUPERVISORS,),
    "watch-hits": (SUPERVISORS,),
    "watch-enter": (SUPERVISORS,),
    "watch-hit": (SUPERVISORS, "watch_hit"),
    "watch-topics": (SUPERVISORS,),
    "watch-topic-add": (SUPERVISORS,),
    "watch-topic": (SUPERVISORS, "watch_topic"),
    "watch-topic-edit": (SUPERVISORS, "watch_topic"),
    "watch-events": (SUPERVISORS,),
    "watch-event": (SUPERVISORS, "watch_event"),
    "watch-evidence": (SUPERVISORS, "watch_event"),
    "watch-release": (SUPERVISORS, "watch_event"),
    "watch-notice": (INSPECTORS, "watch_event"),
    "watch-suspend": (INSPECTORS, "watch_event", "watch_listing"),
    "warnings": (EVERYONE,),
    "warning": (EVERYONE, "watch_event"),
}
API_OPERATIONS = {
    ("get", "/api/warnings"): (EVERYONE,),
    ("get", "/api/warnings/{id}"): (EVERYONE, "watch_event"),
    ("get", "/api/events"): (SUPERVISORS,),
    ("get", "/api/events/{id}"): (SUPERVISORS, "watch_event"),
    ("get", "/api/events/{id}/evidence"): (SUPERVISORS, "watch_event"),
    ("post", "/api/events/{id}/acts"): (SUPERVISORS, "watch_event"),
}


def arguments():
    event = released(fake_drug())
    return {
        "watch_event": event.pk,
        "watch_hit": event.hits.get().pk,
        "watch_topic": shipped_topic().pk,
        "watch_listing": approved_listing(person("supplier", "sample-watched-supplier"), kind="equipment").pk,
    }
