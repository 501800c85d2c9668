from django.apps import AppConfig
from django.db.models.signals import post_save


class SiteConfig(AppConfig):
    name = "shisui.site"

    def ready(self) -> None:
        from shisui.apps.accounts import audit, desk
        from shisui.site import action_names, desk_items, kept_pages

        post_save.connect(kept_pages.forget_on_commit, "sources.Source")  # a command may hide one, and run on for long
        desk.register(desk_items.items)
        audit.ACTION_NAMES.update(action_names.ROUTES | action_names.SUPERVISION)
