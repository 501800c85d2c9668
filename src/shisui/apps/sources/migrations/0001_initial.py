import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import shisui.apps.sources.indexes


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Source",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("website", "Web site"),
                            ("topic", "Topic crawl"),
                            ("import", "Imported file"),
                            ("watch", "Watched topic"),
                            ("own", "The centre's own"),
                        ],
                        default="website",
                        max_length=20,
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=200, verbose_name="Name")),
                ("url", models.CharField(blank=True, max_length=2000, verbose_name="Address")),
                (
                    "visibility",
                    models.CharField(
                        choices=[("published", "Published"), ("review", "Held for review"), ("internal", "Internal")],
                        default="published",
                        max_length=20,
                        verbose_name="Who sees its documents",
                    ),
                ),
                (
                    "full_text",
                    models.BooleanField(
                        default=False,
                        help_text="Only if you may republish it. Otherwise visitors get an excerpt and a link.",
                        verbose_name="Show visitors the full text",
                    ),
                ),
                (
                    "keep_all",
                    models.BooleanField(
                        default=False,
                        help_text="Also keep the articles that are not about agriculture.",
                        verbose_name="Keep everything",
                    ),
                ),
                (
                    "delay_seconds",
                    models.FloatField(
                        default=1.0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(3600),
                        ],
                        verbose_name="Seconds between requests",
                    ),
                ),
                (
                    "max_pages",
                    models.PositiveIntegerField(
                        default=1000,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10000000),
                        ],
                        verbose_name="Most pages in one run",
                    ),
                ),
                (
                    "interval_hours",
                    models.PositiveIntegerField(
                        default=24,
                        help_text="With 0, it is collected only when you ask.",
                        validators=[django.core.validators.MaxValueValidator(8784)],
                        verbose_name="Hours between runs",
                    ),
                ),
                ("institution", models.CharField(blank=True, max_length=20, verbose_name="Kind of institution")),
                ("institution_evidence", models.CharField(blank=True, max_length=200)),
                ("region", models.CharField(blank=True, max_length=10, verbose_name="Region")),
                (
                    "unit",
                    models.CharField(
                        blank=True,
                        help_text="For prices that state none, such as 元/斤.",
                        max_length=20,
                        verbose_name="Unit of prices",
                    ),
                ),
                (
                    "market",
                    models.CharField(
                        blank=True, help_text="For prices that name none.", max_length=100, verbose_name="Market"
                    ),
                ),
                (
                    "title_selector",
                    models.CharField(blank=True, max_length=200, verbose_name="CSS selector of the title"),
                ),
                (
                    "date_selector",
                    models.CharField(blank=True, max_length=200, verbose_name="CSS selector of the date"),
                ),
                (
                    "body_selector",
                    models.CharField(blank=True, max_length=200, verbose_name="CSS selector of the body"),
                ),
                (
                    "records_selector",
                    models.CharField(blank=True, max_length=200, verbose_name="CSS selector of the table or its rows"),
                ),
                (
                    "records_path",
                    models.CharField(
                        blank=True,
                        help_text="Keys joined by dots, such as data.list.",
                        max_length=200,
                        verbose_name="JSON path of the rows",
                    ),
                ),
                (
                    "columns",
                    models.CharField(
                        blank=True,
                        help_text="In order, such as 品名,最低价,最高价,日期; or by heading, such as p1=最低价.",
                        max_length=500,
                        verbose_name="What the columns hold",
                    ),
                ),
                (
                    "more_sites",
                    models.TextField(
                        blank=True,
                        help_text="One a line. They must be public.",
                        verbose_name="Other sites of this source",
                    ),
                ),
                (
                    "include",
                    models.TextField(
                        blank=True,
                        help_text="One a line, such as */jcyj/*. The start page is always read.",
                        verbose_name="Only these addresses",
                    ),
                ),
                (
                    "exclude",
                    models.TextField(
                        blank=True, help_text="One a line, such as */bbs/*.", verbose_name="Never these addresses"
                    ),
                ),
                (
                    "max_depth",
                    models.PositiveIntegerField(blank=True, null=True, verbose_name="Most links from the start page"),
                ),
                (
                    "headers",
                    models.TextField(
                        blank=True,
                        help_text="One a line, as Name: value. Sent only to the source's own site.",
                        verbose_name="Request headers",
                    ),
                ),
                (
                    "proxy",
                    models.CharField(
                        blank=True, help_text="As http://host:port.", max_length=500, verbose_name="Proxy"
                    ),
                ),
                (
                    "request_body",
                    models.TextField(
                        blank=True,
                        help_text="For an interface that needs one, such as current={page}&limit=200.",
                        verbose_name="POST body",
                    ),
                ),
                (
                    "first_page",
                    models.PositiveIntegerField(
                        default=1,
                        help_text="Used where the address or the body holds {page}.",
                        verbose_name="First page number",
                    ),
                ),
                ("last_page", models.PositiveIntegerField(blank=True, null=True, verbose_name="Last page number")),
                (
                    "keywords",
                    models.TextField(
                        blank=True, help_text="Separated by spaces.", verbose_name="Keywords of the topic"
                    ),
                ),
                (
                    "examples",
                    models.TextField(
                        blank=True, help_text="One address a line.", verbose_name="Example pages of the topic"
                    ),
                ),
                (
                    "max_pages_per_site",
                    models.PositiveIntegerField(default=100, verbose_name="Most pages of one site in a topic crawl"),
                ),
                ("paused", models.BooleanField(default=False)),
                ("due_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                ("added_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["-id"],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("url"),
                        shisui.apps.sources.indexes.Indexable("request_body"),
                        shisui.apps.sources.indexes.Indexable("keywords"),
                        condition=models.Q(("url", ""), _negated=True),
                        name="one_source_an_address",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("kind", "import")), fields=("name",), name="one_import_a_name"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("kind", "own")), fields=("kind",), name="one_own_source"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("kind", "watch"), _negated=True), ("visibility", "internal"), _connector="OR"
                        ),
                        name="watching_is_internal",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Reprocessing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(null=True)),
                ("last_page_id", models.BigIntegerField(default=0)),
                ("read", models.PositiveIntegerField(default=0)),
                ("changed", models.PositiveIntegerField(default=0)),
                ("unreadable", models.PositiveIntegerField(default=0)),
                (
                    "source",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sources.source"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Page",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("url", models.CharField(max_length=2000)),
                ("fetched_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("content_type", models.CharField(max_length=200)),
                ("sha256", models.CharField(max_length=64)),
                ("compressed", models.BinaryField()),
                (
                    "first_part",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="later_parts",
                        to="sources.page",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="pages", to="sources.source"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Episode",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("began_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "source",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sources.source"
                    ),
                ),
            ],
        ),
    ]
