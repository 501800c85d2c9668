from django.apps import AppConfig


class WatchConfig(AppConfig):
    name = "shisui.apps.watch"
