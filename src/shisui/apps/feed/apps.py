from django.apps import AppConfig


class FeedConfig(AppConfig):
    name = "shisui.apps.feed"

    def ready(self) -> None:
        from shisui.apps.accounts import desk, personal_data
        from shisui.apps.catalog import panels
        from shisui.apps.catalog.signals import document_opened
        from shisui.apps.feed import personal, reading

        document_opened.connect(reading.note_opening)
        panels.register("feed/panel.html", first=True)
        desk.register(personal.desk_items)
        personal_data.register("recommendations", export=personal.export, erase=personal.erase)
