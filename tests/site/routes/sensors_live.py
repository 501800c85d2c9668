from shisui.apps.accounts.models import Organisation, User
from tests.support.sensors import point, source

OWNED = {"sensor-token": ({"administrator"}, "pushing_source")}
# Only a device's token opens these, so no person's role does.
API_OPERATIONS = {("post", "/api/sensors/push"): (set(),), ("get", "/api/sensors/push"): (set(),)}


def arguments():
    farm = Organisation.objects.create(name="示例推送养殖场", kind="enterprise")
    owner = User.objects.create(username="sample-pusher", role="enterprise", organisation=farm)
    return {"pushing_source": source(point(owner), "push").pk}
