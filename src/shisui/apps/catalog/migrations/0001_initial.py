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
            name="Mark",
            fields=[
                ("id", models.IntegerField(primary_key=True, serialize=False)),
                ("document_id", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="OwnClass",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=50, unique=True)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Document",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=2000)),
                ("url", models.CharField(blank=True, max_length=2000)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("kept", "Kept"),
                            ("off_topic", "Not about agriculture"),
                            ("other_topic", "Not on the source's topic"),
                            ("navigation", "Navigation page"),
                            ("data", "Prices or listings, with no article"),
                            ("spam", "Spam"),
                            ("empty", "No text"),
                            ("noindex", "The page asks not to be indexed"),
                            ("rejected", "Dropped by an editor"),
                        ],
                        max_length=20,
                    ),
                ),
                ("reviewed", models.BooleanField(default=False)),
                ("edited_at", models.DateTimeField(null=True)),
                ("link_is_dead", models.BooleanField(default=False)),
                ("has_attachments", models.BooleanField(default=False)),
                ("pinned", models.BooleanField(default=False)),
                ("has_farm_data", models.BooleanField(default=False)),
                ("agricultural", models.BooleanField()),
                ("score", models.FloatField()),
                ("commodity", models.CharField(blank=True, max_length=50)),
                ("product", models.TextField(blank=True)),
                ("discipline", models.CharField(blank=True, max_length=50)),
                ("resource", models.CharField(blank=True, max_length=50)),
                ("region", models.CharField(blank=True, max_length=10)),
                ("evidence", models.JSONField(default=dict)),
                ("unsure", models.BooleanField(default=False)),
                ("confirmed", models.JSONField(default=list)),
                ("confirmed_at", models.DateTimeField(null=True)),
                ("published_at", models.DateTimeField(null=True)),
                ("collected_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("listed_at", models.DateTimeField()),
                ("cluster", models.BigIntegerField(null=True)),
                ("taken_down", models.BooleanField(default=False)),
                ("fingerprint", models.BinaryField(default=b"")),
                ("publisher", models.TextField(blank=True)),
                ("number", models.TextField(blank=True)),
                ("title", models.TextField(blank=True)),
                ("text", models.TextField()),
                (
                    "page",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="sources.page",
                    ),
                ),
                (
                    "repost_of",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="catalog.document",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="documents",
                        to="sources.source",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Attachment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("url", models.CharField(max_length=2000)),
                ("name", models.TextField(blank=True)),
                ("text", models.TextField()),
                (
                    "page",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="sources.page"
                    ),
                ),
                (
                    "document",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attachments",
                        to="catalog.document",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(fields=["status", "-listed_at", "id", "source", "reviewed", "repost_of"], name="latest"),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(
                fields=["status", "commodity", "-listed_at", "id", "source", "reviewed", "repost_of"],
                name="latest_of_class",
            ),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(fields=["source", "status", "reviewed"], name="of_source"),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(condition=models.Q(("cluster__isnull", False)), fields=["cluster"], name="copies"),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(
                condition=models.Q(("cluster__isnull", False)), fields=["source", "cluster"], name="copied"
            ),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(condition=models.Q(("pinned", True)), fields=["-listed_at"], name="pinned"),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(condition=models.Q(("unsure", True)), fields=["status", "id"], name="unsure"),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(
                condition=models.Q(("confirmed_at__isnull", False)), fields=["confirmed_at"], name="confirmed"
            ),
        ),
        migrations.AddConstraint(
            model_name="document",
            constraint=models.UniqueConstraint(fields=("key", "source"), name="one_document_a_key"),
        ),
        migrations.AddConstraint(
            model_name="attachment",
            constraint=models.UniqueConstraint(fields=("document", "url"), name="one_attachment_an_address"),
        ),
    ]
