import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("catalog", "0001_initial"),
        ("market", "0001_initial"),
        ("sources", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Hit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField(db_index=True)),
                ("title", models.CharField(blank=True, max_length=200)),
                ("site", models.CharField(blank=True, max_length=255)),
                ("region", models.CharField(blank=True, max_length=10)),
                ("stance", models.CharField(max_length=20)),
                (
                    "severity",
                    models.PositiveSmallIntegerField(choices=[(1, "Low"), (2, "Medium"), (3, "High")], null=True),
                ),
                ("kinds", models.JSONField(default=list)),
                ("sentences", models.JSONField(default=list)),
                ("names", models.JSONField(default=dict)),
                ("failures", models.JSONField(default=list)),
                ("later_stance", models.CharField(blank=True, max_length=20)),
                (
                    "corrected_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "document",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="catalog.document"
                    ),
                ),
                (
                    "entered_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["at", "id"],
            },
        ),
        migrations.CreateModel(
            name="PendingScan",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("document_id", models.BigIntegerField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ScanLease",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("until", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=200)),
                (
                    "severity",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Low"), (2, "Medium"), (3, "High")], verbose_name="Severity"
                    ),
                ),
                ("kinds", models.JSONField(default=list)),
                ("region", models.CharField(blank=True, max_length=10)),
                ("first_at", models.DateTimeField()),
                ("last_at", models.DateTimeField(db_index=True)),
                ("hit_count", models.PositiveIntegerField(default=0)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("new", "New"),
                            ("verified", "Verified"),
                            ("dismissed", "Dismissed"),
                            ("released", "Released"),
                        ],
                        default="new",
                        max_length=20,
                    ),
                ),
                ("revision", models.PositiveIntegerField(default=1)),
                ("is_matched", models.BooleanField(db_index=True, default=False)),
                ("public_title", models.CharField(blank=True, max_length=200, verbose_name="Title")),
                ("public_text", models.TextField(blank=True)),
                ("public_links", models.JSONField(default=list)),
                ("public_words", models.TextField(blank=True)),
                ("released_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "assignee",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-last_at"],
            },
        ),
        migrations.CreateModel(
            name="Act",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("assigned", "Assigned an event"),
                            ("verified", "Verified an event"),
                            ("dismissed", "Dismissed an event"),
                            ("reopened", "Reopened an event"),
                            ("merged", "Merged two events"),
                            ("split", "Split an event"),
                            ("released", "Released an event"),
                            ("withdrawn", "Withdrew an event"),
                            ("notice", "Published a notice"),
                            ("suspended", "Suspended a product"),
                        ],
                        max_length=20,
                    ),
                ),
                ("detail", models.TextField(blank=True)),
                ("path", models.CharField(blank=True, max_length=100)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "actor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="acts", to="watch.event"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Accused",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("firm", "Firm"), ("number", "Number"), ("product", "Product")], max_length=10
                    ),
                ),
                ("key", models.CharField(db_index=True, max_length=100)),
                ("written", models.CharField(max_length=100)),
                ("is_released", models.BooleanField(default=False)),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="accused",
                        to="watch.event",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Placement",
            fields=[
                (
                    "hit",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="watch.hit",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="hit",
            name="event",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="hits", to="watch.event"
            ),
        ),
        migrations.AddField(
            model_name="hit",
            name="later_page",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="sources.page"
            ),
        ),
        migrations.AddField(
            model_name="hit",
            name="page",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="sources.page"
            ),
        ),
        migrations.CreateModel(
            name="Key",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("value", models.BigIntegerField()),
                ("at", models.DateTimeField()),
                (
                    "hit",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="watch.hit"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "basis",
                    models.CharField(
                        choices=[
                            ("number", "Same approval or licence number"),
                            ("supplier", "The supplier is named"),
                            ("maker", "The maker is named"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "accused",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="matches", to="watch.accused"
                    ),
                ),
                (
                    "listing",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="market.listing"
                    ),
                ),
                (
                    "organisation",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.organisation",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Topic",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, unique=True, verbose_name="Name")),
                ("keywords", models.TextField(verbose_name="Keywords")),
                ("exclusions", models.TextField(blank=True, verbose_name="Exclusions")),
                ("examples", models.TextField(blank=True, verbose_name="Example pages of the topic")),
                (
                    "start_pages",
                    models.TextField(blank=True, help_text="One address a line.", verbose_name="Start pages"),
                ),
                (
                    "asks_services",
                    models.BooleanField(default=False, verbose_name="Ask the search services for its keywords"),
                ),
                ("is_shipped", models.BooleanField(default=False)),
                ("paused", models.BooleanField(default=False)),
                ("searched_at", models.DateTimeField(editable=False, null=True)),
                ("vector", models.JSONField(editable=False, null=True)),
                ("definition", models.CharField(editable=False, max_length=64)),
                ("unscanned_below", models.BigIntegerField(default=0, editable=False)),
                (
                    "source",
                    models.OneToOneField(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="sources.source",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="hit",
            name="topics",
            field=models.ManyToManyField(related_name="hits", to="watch.topic"),
        ),
        migrations.AddConstraint(
            model_name="accused",
            constraint=models.UniqueConstraint(fields=("event", "kind", "key"), name="one_accused_a_key"),
        ),
        migrations.AddField(
            model_name="placement",
            name="event",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="watch.event"),
        ),
        migrations.AddIndex(
            model_name="key",
            index=models.Index(fields=["value", "at", "hit"], name="hits_of_key"),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(fields=("accused", "listing"), name="one_match_a_listing"),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(fields=("accused", "organisation"), name="one_match_a_supplier"),
        ),
        migrations.AddIndex(
            model_name="hit",
            index=models.Index(fields=["at", "stance", "region", "site", "severity"], name="hit_figures"),
        ),
        migrations.AddIndex(
            model_name="hit",
            index=models.Index(fields=["at", "title"], name="hit_titles"),
        ),
        migrations.AddIndex(
            model_name="hit",
            index=models.Index(fields=["site", "at", "stance"], name="hits_by_site"),
        ),
        migrations.AddIndex(
            model_name="hit",
            index=models.Index(fields=["region", "at", "stance"], name="hits_by_region"),
        ),
    ]
