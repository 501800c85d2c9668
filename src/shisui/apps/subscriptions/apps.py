from django.apps import AppConfig


class SubscriptionsConfig(AppConfig):
    name = "shisui.apps.subscriptions"
