from shisui.apps.sensors.models import Draft, Upload
from tests.support.people import person
from tests.support.sensors import point, source

KEEPERS = {"enterprise", "administrator"}
ADMINISTRATORS = {"administrator"}
PAGES = {"sensor-sources": (KEEPERS,), "sensor-upload": (KEEPERS,)}
OWNED = {
    **{
        f"sensor-source{ending}": (ADMINISTRATORS, "mapped_source") for ending in ("", "-edit", "-act", "-file", "-map")
    },
    "sensor-source-delete-readings": (ADMINISTRATORS, "mapped_source"),
    "sensor-source-add": (ADMINISTRATORS, "mapped_point"),
    "sensor-source-remove": (ADMINISTRATORS, "spare_source"),
    "sensor-source-mapping": (set(), "mapping_draft"),
    "sensor-upload-place": (set(), "mapping_draft"),
    "sensor-upload-progress": (ADMINISTRATORS, "waiting_upload"),
}


def arguments():
    owner = person("enterprise", "mapping-neighbour")
    at = point(owner)
    mapped = source(at)
    return {
        "mapped_point": at.pk,
        "mapped_source": mapped.pk,
        "spare_source": source(at).pk,
        "mapping_draft": Draft.objects.create(person=owner, point=at, source=mapped).pk,
        "waiting_upload": Upload.objects.create(source=mapped, file="none", name="示例.csv", layout={}).pk,
    }
