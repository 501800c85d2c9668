from django.apps import AppConfig


class SensorsConfig(AppConfig):
    name = "shisui.apps.sensors"

    def ready(self) -> None:
        from shisui.apps.accounts import desk
        from shisui.apps.sensors.places import desk_items

        desk.register(desk_items.items)
