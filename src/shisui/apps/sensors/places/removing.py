"""Only what is empty can be removed, so that no reading is lost by a slip."""

from shisui.apps.sensors.models import Channel, Point, Site


def is_empty(place: Site | Point | Channel) -> bool:
    from shisui.apps.sensors.storage.queries import has_readings

    if isinstance(place, Site):
        return not place.points.exists()
    if isinstance(place, Point):
        return not (place.channels.exists() or place.sources.exists())
    return not (place.bindings.exists() or place.rules.exists() or has_readings(place.pk))
