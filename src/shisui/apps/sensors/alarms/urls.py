from django.urls import path

from shisui.apps.accounts.access import allow
from shisui.apps.sensors.alarms import rule_views, views
from shisui.apps.sensors.visibility import KEEPERS

_mute = allow(KEEPERS, rule_views.mute)
urlpatterns = [
    path("alarms/", allow(KEEPERS, views.alarm_list), name="sensor-alarms"),
    path("alarms/<int:pk>/", allow(KEEPERS, views.alarm_page), name="sensor-alarm"),
    path("rules/", allow(KEEPERS, rule_views.sites), name="sensor-rules"),
    path("rules/<int:pk>/", allow(KEEPERS, rule_views.edit_rule), name="sensor-rule-edit"),
    path("rules/<int:pk>/mute/", _mute, {"scope": "rule"}, name="sensor-rule-mute"),
    path("rules/<int:pk>/remove/", allow(KEEPERS, rule_views.remove_rule), name="sensor-rule-remove"),
    path("rules/sites/<int:pk>/", allow(KEEPERS, rule_views.site_rules), name="sensor-rules-site"),
    path("rules/sites/<int:pk>/mute/", _mute, {"scope": "site"}, name="sensor-rules-site-mute"),
    path("rules/sites/<int:pk>/people/", allow(KEEPERS, rule_views.roster), name="sensor-rules-roster"),
    path("rules/channels/<int:pk>/", allow(KEEPERS, rule_views.channel_rules), name="sensor-rules-channel"),
    path("rules/channels/<int:pk>/add/", allow(KEEPERS, rule_views.add_rule), name="sensor-rule-add"),
    path("rules/channels/<int:pk>/mute/", _mute, {"scope": "channel"}, name="sensor-rules-channel-mute"),
]
