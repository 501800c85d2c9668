from tests.support.documents import add_document
from tests.support.roles import SIGNED_IN
from tests.support.texts import TOMATO

PAGES = {
    **dict.fromkeys(("feed", "feed-interests", "feed-read", "feed-saved", "feed-unwanted", "feed-erase"), (SIGNED_IN,)),
    "feed-mark": (SIGNED_IN, "article_to_save"),
}
API_OPERATIONS = {("get", "/api/recommendations"): (SIGNED_IN,)}


def arguments():
    return {"article_to_save": add_document(TOMATO).pk}
