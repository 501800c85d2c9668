"""The worker looks for tasks here, and each part keeps its own."""

import shisui.apps.sensors.mapping.tasks
import shisui.apps.sensors.storage.tasks  # noqa: F401
