from django.apps import AppConfig


class SensorsConfig(AppConfig):
    name = "shisui.apps.sensors"
