from django.urls import path

from shisui.apps.accounts.access import ADMINISTRATORS, EVERYONE, allow
from shisui.apps.branding import views

urlpatterns = [
    path("branding/", allow(ADMINISTRATORS, views.edit), name="branding"),
    path("logo.jpg", allow(EVERYONE, views.logo), name="logo"),
]
