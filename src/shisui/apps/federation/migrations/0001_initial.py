import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("sources", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Service",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("mysql", "MySQL / MariaDB"),
                            ("postgresql", "PostgreSQL"),
                            ("sqlite", "SQLite"),
                            ("json", "JSON interface"),
                            ("feed", "RSS / Atom"),
                            ("html", "A site's search page"),
                            ("searxng", "SearXNG"),
                            ("shisui", "Another Shisui"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        help_text="Shown beside its results.", max_length=100, unique=True, verbose_name="Name"
                    ),
                ),
                ("address", models.CharField(max_length=2000, verbose_name="Address")),
                (
                    "port",
                    models.PositiveIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(65535),
                        ],
                        verbose_name="Port",
                    ),
                ),
                ("database", models.CharField(blank=True, max_length=200, verbose_name="Database")),
                ("username", models.CharField(blank=True, max_length=200, verbose_name="User name")),
                ("secret", models.CharField(blank=True, max_length=2000, verbose_name="Password or key")),
                (
                    "headers",
                    models.TextField(
                        blank=True,
                        help_text="One a line, such as X-Api-Key: {key}.",
                        max_length=4000,
                        verbose_name="Request headers",
                    ),
                ),
                (
                    "body",
                    models.TextField(
                        blank=True,
                        help_text="If it needs one: a form such as q={query}, or JSON.",
                        max_length=4000,
                        verbose_name="POST body",
                    ),
                ),
                (
                    "encoding",
                    models.CharField(
                        choices=[("utf-8", "UTF-8"), ("gbk", "GBK")],
                        default="utf-8",
                        help_text="Try GBK if an older site finds nothing for Chinese words.",
                        max_length=10,
                        verbose_name="Encoding of the query",
                    ),
                ),
                ("records", models.CharField(blank=True, max_length=200)),
                (
                    "key_field",
                    models.CharField(
                        blank=True,
                        help_text="A column that differs in every row. Syncing needs it.",
                        max_length=200,
                        verbose_name="Row number",
                    ),
                ),
                ("title_field", models.CharField(blank=True, max_length=200, verbose_name="Title")),
                ("text_field", models.CharField(blank=True, max_length=200, verbose_name="Text")),
                ("link_field", models.CharField(blank=True, max_length=200, verbose_name="Link")),
                ("date_field", models.CharField(blank=True, max_length=200, verbose_name="Date")),
                (
                    "link_pattern",
                    models.CharField(
                        blank=True,
                        help_text="If the link is only a number or a path, such as http://example.org/show?id={value}.",
                        max_length=500,
                        verbose_name="Pattern of the link",
                    ),
                ),
                ("promoted", models.CharField(blank=True, max_length=200, verbose_name="What marks a paid result")),
                ("roles", models.JSONField(blank=True, default=list)),
                ("full_text", models.BooleanField(default=False, verbose_name="Show more than an excerpt")),
                (
                    "requests_a_minute",
                    models.PositiveIntegerField(
                        default=30,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(6000),
                        ],
                        verbose_name="Most queries a minute",
                    ),
                ),
                (
                    "sync_hours",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="With 0, the database is asked at every search. Otherwise its rows are copied into the catalog.",
                        validators=[django.core.validators.MaxValueValidator(8784)],
                        verbose_name="Hours between syncs",
                    ),
                ),
                ("paused", models.BooleanField(default=False, verbose_name="Paused")),
                ("is_proven", models.BooleanField(default=False)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("fault", models.CharField(blank=True, max_length=20)),
                ("fault_detail", models.TextField(blank=True)),
                ("failures", models.PositiveIntegerField(default=0)),
                ("rests_until", models.DateTimeField(null=True)),
                ("due_at", models.DateTimeField(null=True)),
                ("leased_until", models.DateTimeField(null=True)),
                ("synced_at", models.DateTimeField(null=True)),
                (
                    "source",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="sources.source"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="SyncedRow",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=2000)),
                ("digest", models.CharField(max_length=32)),
                (
                    "service",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rows",
                        to="federation.service",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("service", "key"), name="one_synced_row_a_key")],
            },
        ),
    ]
