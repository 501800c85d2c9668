from django.apps import AppConfig


class SearchConfig(AppConfig):
    name = "shisui.apps.search"

    def ready(self) -> None:
        from shisui.apps.catalog import panels as below_documents
        from shisui.apps.catalog.signals import documents_changed
        from shisui.apps.search.models import PendingDocument

        documents_changed.connect(PendingDocument.note)
        below_documents.register("search/related.html")
