from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

TOPIC = "subscriptions"


class SubscriptionsConfig(AppConfig):
    name = "shisui.apps.subscriptions"

    def ready(self) -> None:
        from shisui.apps.accounts import desk, personal_data
        from shisui.apps.accounts.access import SIGNED_IN
        from shisui.apps.catalog.signals import documents_changed
        from shisui.apps.notify.topics import register_topic
        from shisui.apps.subscriptions import personal
        from shisui.apps.subscriptions.models import PendingDocument

        register_topic(TOPIC, _("My subscriptions"), SIGNED_IN)
        desk.register(personal.desk_items)
        personal_data.register("subscriptions", export=personal.export, erase=personal.erase)
        documents_changed.connect(PendingDocument.note)
