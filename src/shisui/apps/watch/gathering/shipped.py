from django.db.models import Max

from shisui.apps.catalog.models import Document
from shisui.apps.watch.models import Topic

NAME = "饲料、兽药和种畜禽质量"
# They steer its crawl and its searches. What is on this topic is for `assess` to say.
KEYWORDS = "假兽药 劣质饲料 饲料不合格 饲料添加剂 兽药残留 兽药抽检 渔药 瘦肉精 种畜禽质量"


def shipped_topic() -> Topic:
    """Made on first use, with nothing to fetch and nobody to ask."""
    if topic := Topic.objects.filter(is_shipped=True).first():
        return topic
    defaults = {"keywords": KEYWORDS, "is_shipped": True, "unscanned_below": above_every_document()}
    return Topic.objects.get_or_create(name=NAME, defaults=defaults)[0]


def above_every_document() -> int:
    """0 if there is none."""
    last = Document.objects.aggregate(last=Max("pk"))["last"]
    return last + 1 if last else 0
