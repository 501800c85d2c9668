from django.apps import AppConfig


class FeedConfig(AppConfig):
    name = "shisui.apps.feed"
