from django.urls import path

from shisui.apps.accounts.access import EVERYONE, SIGNED_IN, allow
from shisui.apps.subscriptions import atom, views

urlpatterns = [
    path("subscriptions/", allow(SIGNED_IN, views.index), name="subscriptions"),
    path("subscriptions/search/", allow(SIGNED_IN, views.add_search), name="subscribe-search"),
    path("subscriptions/price/", allow(SIGNED_IN, views.add_price), name="subscribe-price"),
    path("subscriptions/<int:pk>/", allow(SIGNED_IN, views.edit), name="subscription"),
    path("subscriptions/sent/<int:pk>/", allow(SIGNED_IN, views.message), name="subscription-message"),
    path("search.atom", allow(EVERYONE, atom.feed), name="search-feed"),
]
