from django.apps import AppConfig


class WatchConfig(AppConfig):
    name = "shisui.apps.watch"

    def ready(self) -> None:
        from shisui.apps.watch.acting import wiring
        from shisui.apps.watch.gathering import following

        following.connect()
        wiring.wire()
