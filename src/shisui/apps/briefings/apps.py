from django.apps import AppConfig


class BriefingsConfig(AppConfig):
    name = "shisui.apps.briefings"
