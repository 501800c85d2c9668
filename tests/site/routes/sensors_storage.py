from tests.support.roles import ADMINISTRATORS

OWNED = {"sensor-corrections": (ADMINISTRATORS, "set_up_channel"), "sensor-retention": (ADMINISTRATORS, "set_up_site")}
