from django import template
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString

from shisui.apps.briefings.content import Text

register = template.Library()


@register.filter
def linked(text: Text) -> SafeString:
    return (
        format_html('<a href="{}" rel="noreferrer">{}</a>', text.link, text.words) if text.link else escape(text.words)
    )


@register.filter
def cells(row: list[Text]) -> SafeString:
    return format_html_join("", "<td>{}</td>", ((linked(text),) for text in row))
