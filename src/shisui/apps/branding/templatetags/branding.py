"""Tags rather than a context processor, because error pages are rendered without those."""

from django import template

from shisui.apps.branding.current import branding, public_link

register = template.Library()
register.simple_tag(branding)
register.simple_tag(public_link)
