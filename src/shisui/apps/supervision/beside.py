"""What later apps show beside the notices. They add to these lists as they start."""

templates: list[str] = []  # sections of the notices' page, rendered with its `form` and `page`
feed_sources: list[str] = []  # dotted paths of functions that take a count, and give that many `feed.Entry` at most
