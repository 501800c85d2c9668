from tests.support.people import person
from tests.support.sensors import channel, point

KEEPERS = {"enterprise", "administrator"}
PAGES = dict.fromkeys(("sensors", "sensor-values", "sensor-compare", "sensor-summary", "sensor-export"), (KEEPERS,))
OWNED = {"sensor-channel": ({"administrator"}, "neighbours_charted_channel")}
API_OPERATIONS = {
    **{("get", f"/api/sensors/{name}"): (KEEPERS,) for name in ("sites", "points", "channels", "latest")},
    ("get", "/api/sensors/channels/{id}/readings"): (KEEPERS, "charted_channel"),
    ("get", "/api/sensors/channels/{id}/summaries"): (KEEPERS, "charted_channel"),
}


def arguments():
    neighbours = point(person("enterprise", "charted-neighbour"))
    return {
        "charted_channel": channel(name="示例图表").pk,
        "neighbours_charted_channel": channel(neighbours, "示例图表").pk,
    }
