import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Channel",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, verbose_name="Name")),
                ("quantity", models.CharField(max_length=40, verbose_name="Quantity")),
                ("low", models.FloatField(blank=True, null=True, verbose_name="Lowest possible value")),
                ("high", models.FloatField(blank=True, null=True, verbose_name="Highest possible value")),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Checker",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("version", models.BigIntegerField(default=0)),
                ("mark", models.BigIntegerField(default=0)),
                ("checked_at", models.BigIntegerField(default=0)),
                ("stopped_at", models.BigIntegerField(default=0)),
                ("resumed_at", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="DataSource",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, verbose_name="Name")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("upload", "Uploaded files"),
                            ("folder", "A watched folder"),
                            ("address", "An HTTP, FTP or SFTP address"),
                            ("database", "A database table"),
                            ("push", "HTTP push"),
                            ("mqtt", "MQTT"),
                            ("modbus", "Modbus TCP"),
                        ],
                        max_length=20,
                        verbose_name="Kind",
                    ),
                ),
                ("options", models.JSONField(default=dict)),
                ("secret", models.TextField(blank=True)),
                ("token_hash", models.CharField(blank=True, db_index=True, max_length=64)),
                ("is_trusted", models.BooleanField(default=False)),
                ("layout", models.JSONField(null=True)),
                ("interval_seconds", models.PositiveIntegerField(default=300)),
                ("paused", models.BooleanField(default=False)),
                ("due_at", models.DateTimeField(db_index=True, null=True)),
                ("cursor", models.JSONField(default=dict)),
                ("read_at", models.DateTimeField(null=True)),
                ("fault", models.TextField(blank=True)),
                ("signature", models.CharField(blank=True, max_length=64)),
                ("removed", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Point",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, verbose_name="Name")),
                ("code", models.CharField(max_length=18, unique=True, verbose_name="Code of the collection point")),
            ],
            options={
                "ordering": ["code"],
            },
        ),
        migrations.CreateModel(
            name="Binding",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=200)),
                ("formula", models.CharField(blank=True, max_length=200)),
                ("unit", models.CharField(blank=True, max_length=40)),
                ("made_channel", models.BooleanField(default=True)),
                ("doubt", models.TextField(blank=True)),
                (
                    "channel",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="bindings",
                        to="sensors.channel",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bindings",
                        to="sensors.datasource",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Correction",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("exclude", "Exclude readings"),
                            ("restore", "Restore readings"),
                            ("recompute", "Recompute readings"),
                            ("recheck", "Check against a new range"),
                            ("move", "Move to another channel"),
                            ("delete", "Delete wrongly imported readings"),
                        ],
                        max_length=20,
                    ),
                ),
                ("start", models.BigIntegerField()),
                ("end", models.BigIntegerField()),
                ("formula", models.CharField(blank=True, max_length=200)),
                ("unit", models.CharField(blank=True, max_length=40)),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("done_until", models.BigIntegerField(default=0)),
                ("due_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now, null=True)),
                ("affected", models.BigIntegerField(default=0)),
                ("failed", models.BigIntegerField(default=0)),
                ("fault", models.TextField(blank=True)),
                (
                    "binding",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="sensors.binding"
                    ),
                ),
                (
                    "channel",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="corrections", to="sensors.channel"
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "target",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="sensors.channel"
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Polling",
            fields=[
                (
                    "source",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="polling",
                        serialize=False,
                        to="sensors.datasource",
                    ),
                ),
                ("holder", models.CharField(blank=True, max_length=32)),
                ("leased_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("failures", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(blank=True, max_length=255)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("added", models.BigIntegerField(default=0)),
                ("repeated", models.BigIntegerField(default=0)),
                ("conflicting", models.BigIntegerField(default=0)),
                ("out_of_range", models.BigIntegerField(default=0)),
                ("unreadable", models.BigIntegerField(default=0)),
                ("faults", models.JSONField(default=list)),
                ("first", models.BigIntegerField(null=True)),
                ("last", models.BigIntegerField(null=True)),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="imports", to="sensors.datasource"
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("file", models.CharField(blank=True, max_length=60)),
                ("name", models.CharField(blank=True, max_length=255)),
                ("signature", models.CharField(blank=True, max_length=64)),
                ("layout", models.JSONField(null=True)),
                ("stated", models.JSONField(default=dict)),
                ("columns", models.JSONField(default=dict)),
                ("settled", models.JSONField(default=list)),
                ("touched_at", models.DateTimeField(auto_now=True)),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sensors.datasource",
                    ),
                ),
                (
                    "point",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sensors.point"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="datasource",
            name="point",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="sources", to="sensors.point"
            ),
        ),
        migrations.AddField(
            model_name="channel",
            name="point",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="channels", to="sensors.point"
            ),
        ),
        migrations.CreateModel(
            name="PolledFile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.TextField()),
                ("stamp", models.CharField(blank=True, max_length=60)),
                ("size", models.BigIntegerField(default=0)),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("again_at", models.DateTimeField(null=True)),
                ("position", models.JSONField(null=True)),
                ("fault", models.TextField(blank=True)),
                ("is_reported", models.BooleanField(default=False)),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="polled_files",
                        to="sensors.datasource",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rule",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("low", models.FloatField(null=True)),
                ("high", models.FloatField(null=True)),
                ("typed", models.JSONField(default=dict)),
                ("hold_minutes", models.PositiveIntegerField(default=0)),
                ("muted_until", models.DateTimeField(null=True)),
                (
                    "channel",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rules", to="sensors.channel"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Alarm",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Beyond a limit"), (2, "Probe fault"), (3, "No readings")]
                    ),
                ),
                ("channel_count", models.PositiveIntegerField(default=1)),
                ("limit", models.FloatField(null=True)),
                ("value", models.FloatField(null=True)),
                ("began_at", models.DateTimeField()),
                ("raised_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True)),
                ("is_withdrawn", models.BooleanField(default=False)),
                ("acknowledged_at", models.DateTimeField(null=True)),
                ("note", models.CharField(blank=True, max_length=200)),
                ("due_at", models.DateTimeField(null=True)),
                ("told_at", models.DateTimeField(null=True)),
                ("escalated_at", models.DateTimeField(null=True)),
                ("is_held", models.BooleanField(default=False)),
                (
                    "acknowledged_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="acknowledged_alarms",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "channel",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sensors.channel"
                    ),
                ),
                ("channels", models.ManyToManyField(related_name="alarms", to="sensors.channel")),
                (
                    "source",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="alarms",
                        to="sensors.datasource",
                    ),
                ),
                (
                    "rule",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="alarms",
                        to="sensors.rule",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Site",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, verbose_name="Name")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("house", "Livestock house"),
                            ("pond", "Pond"),
                            ("greenhouse", "Greenhouse"),
                            ("field", "Field"),
                        ],
                        max_length=20,
                        verbose_name="Kind",
                    ),
                ),
                (
                    "enterprise",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="sites",
                        to="accounts.organisation",
                        verbose_name="Farm enterprise",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Roster",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("escalate_minutes", models.PositiveIntegerField(default=10)),
                ("first", models.ManyToManyField(related_name="first_on_rosters", to=settings.AUTH_USER_MODEL)),
                ("further", models.ManyToManyField(related_name="further_on_rosters", to=settings.AUTH_USER_MODEL)),
                (
                    "site",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="roster", to="sensors.site"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Retention",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("days", models.PositiveIntegerField(null=True)),
                (
                    "enterprise",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="retention",
                        to="accounts.organisation",
                    ),
                ),
                (
                    "site",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="retention",
                        to="sensors.site",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="point",
            name="site",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="points", to="sensors.site"
            ),
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("file", models.CharField(max_length=60)),
                ("name", models.CharField(max_length=255)),
                ("layout", models.JSONField()),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("position", models.JSONField(null=True)),
                ("percent", models.PositiveSmallIntegerField(null=True)),
                ("tally", models.JSONField(default=dict)),
                ("fault", models.TextField(blank=True)),
                (
                    "result",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sensors.import"
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="uploads", to="sensors.datasource"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Vacated",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "channel",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="sensors.channel"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Watch",
            fields=[
                (
                    "channel",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="watch",
                        serialize=False,
                        to="sensors.channel",
                    ),
                ),
                ("newest", models.BigIntegerField(default=0)),
                ("seen_at", models.BigIntegerField(default=0)),
                ("ahead", models.BigIntegerField(default=0)),
                ("gaps", models.JSONField(default=list)),
                ("runs", models.JSONField(default=dict)),
                ("due_at", models.BigIntegerField(db_index=True, null=True)),
                ("heard_at", models.BigIntegerField(null=True)),
                ("silent_at", models.BigIntegerField(db_index=True, null=True)),
                ("silence_minutes", models.PositiveIntegerField(null=True)),
                ("muted_until", models.DateTimeField(null=True)),
                (
                    "silence",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="sensors.alarm"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="binding",
            constraint=models.UniqueConstraint(fields=("source", "key"), name="one_binding_a_key"),
        ),
        migrations.AddConstraint(
            model_name="channel",
            constraint=models.UniqueConstraint(fields=("point", "name"), name="one_channel_a_name"),
        ),
        migrations.AddConstraint(
            model_name="polledfile",
            constraint=models.UniqueConstraint(fields=("source", "name"), name="one_state_a_file"),
        ),
        migrations.AddIndex(
            model_name="alarm",
            index=models.Index(condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="due_alarms"),
        ),
        migrations.AddIndex(
            model_name="alarm",
            index=models.Index(fields=["ended_at"], name="ended_alarms"),
        ),
        migrations.AddConstraint(
            model_name="site",
            constraint=models.UniqueConstraint(fields=("enterprise", "name"), name="one_site_a_name"),
        ),
    ]
