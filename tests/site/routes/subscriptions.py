from shisui.apps.subscriptions.managing import follow_search
from shisui.apps.subscriptions.models import Sent
from tests.support.people import person
from tests.support.roles import EVERYONE, SIGNED_IN

PAGES = {
    "subscriptions": (SIGNED_IN,),
    "subscribe-search": (SIGNED_IN,),
    "subscribe-price": (SIGNED_IN,),
    "search-feed": (EVERYONE,),
}
OWNED = {"subscription": (set(), "subscription"), "subscription-message": (set(), "subscription_message")}
API_OPERATIONS = {
    ("get", "/api/subscriptions"): (SIGNED_IN,),
    ("post", "/api/subscriptions"): (SIGNED_IN,),
    ("delete", "/api/subscriptions/{id}"): (SIGNED_IN, "subscription"),
}


def arguments():
    owner = person("member", "sample-subscriber")
    return {
        "subscription": follow_search(owner, {"q": "玉米"}).pk,
        "subscription_message": Sent.objects.create(person=owner, documents=[], copies=[], highest=0).pk,
    }
