from tests.support.people import person
from tests.support.sensors import channel, point

KEEPERS = {"enterprise", "administrator"}
ADMINISTRATORS = {"administrator"}
PAGES = {"sensor-setup": (KEEPERS,), "sensor-site-add": (KEEPERS,)}
OWNED = {
    **dict.fromkeys(
        ("sensor-site", "sensor-site-edit", "sensor-site-remove", "sensor-point-add"), (ADMINISTRATORS, "set_up_site")
    ),
    **dict.fromkeys(
        ("sensor-point", "sensor-point-edit", "sensor-point-remove", "sensor-channel-add"),
        (ADMINISTRATORS, "set_up_point"),
    ),
    "sensor-channel-edit": (ADMINISTRATORS, "set_up_channel"),
    "sensor-channel-remove": (ADMINISTRATORS, "spare_channel"),
}


def arguments():
    at = point(person("enterprise", "set-up-neighbour"))
    return {
        "set_up_site": at.site_id,
        "set_up_point": at.pk,
        "set_up_channel": channel(at).pk,
        "spare_channel": channel(at, "示例备用").pk,
    }
