import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Setup",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("mail_host", models.CharField(blank=True, max_length=200, verbose_name="Mail server (SMTP)")),
                ("mail_port", models.PositiveIntegerField(default=465, verbose_name="Port")),
                (
                    "mail_security",
                    models.CharField(
                        choices=[
                            ("tls", "SSL/TLS (usually port 465)"),
                            ("starttls", "STARTTLS (usually port 587)"),
                            ("none", "None"),
                        ],
                        default="tls",
                        max_length=10,
                        verbose_name="Encryption",
                    ),
                ),
                ("mail_sender", models.EmailField(blank=True, max_length=254, verbose_name="Sender's address")),
                ("mail_user", models.CharField(blank=True, max_length=200, verbose_name="User name")),
                (
                    "mail_password",
                    models.CharField(blank=True, max_length=200, verbose_name="Password or authorisation code"),
                ),
                ("sms_url", models.CharField(blank=True, max_length=2000, verbose_name="Gateway's address")),
                (
                    "sms_format",
                    models.CharField(
                        choices=[
                            ("get", "GET, with everything in the address"),
                            ("form", "POST of a form"),
                            ("json", "POST of JSON"),
                        ],
                        default="form",
                        max_length=10,
                        verbose_name="Kind of request",
                    ),
                ),
                ("sms_body", models.CharField(blank=True, max_length=2000, verbose_name="Body of the request")),
                (
                    "sms_authorization",
                    models.CharField(blank=True, max_length=500, verbose_name="Authorization header"),
                ),
                (
                    "sms_success",
                    models.CharField(blank=True, max_length=200, verbose_name="Text in a reply that means success"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Destination",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("wecom", "WeCom robot"),
                            ("dingtalk", "DingTalk robot"),
                            ("feishu", "Feishu robot"),
                            ("email", "E-mail"),
                            ("sms", "SMS"),
                            ("webhook", "Webhook"),
                        ],
                        max_length=10,
                    ),
                ),
                ("address", models.CharField(max_length=2000)),
                ("secret", models.CharField(blank=True, max_length=200)),
                ("ready_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("holder", models.UUIDField(null=True)),
                ("sent_at", models.DateTimeField(null=True)),
                ("failed_at", models.DateTimeField(null=True)),
                (
                    "fault",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("not_set_up", "An administrator has not set up this way of sending"),
                            ("private_address", "The address is not on the public internet"),
                            ("unreachable", "The server could not be reached"),
                            ("refused", "The service refused the message"),
                            ("throttled", "The service asked us to slow down"),
                            ("internal", "An error in Shisui; see its log"),
                        ],
                        max_length=20,
                    ),
                ),
                ("detail", models.TextField(blank=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("kind", "address", "secret"), name="one_row_a_destination")
                ],
            },
        ),
        migrations.CreateModel(
            name="Probe",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("address_hash", models.CharField(max_length=64)),
                ("is_code", models.BooleanField()),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "person",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.TextField()),
                ("topic", models.CharField(max_length=50)),
                ("title", models.CharField(max_length=200)),
                ("body", models.TextField(blank=True)),
                ("path", models.TextField(blank=True)),
                (
                    "priority",
                    models.PositiveSmallIntegerField(choices=[(0, "Alarm"), (1, "Message"), (2, "Digest")], default=1),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now, null=True)),
                ("sent_at", models.DateTimeField(null=True)),
                ("sent_characters", models.PositiveIntegerField(default=0)),
                ("failures", models.PositiveSmallIntegerField(default=0)),
                (
                    "fault",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("not_set_up", "An administrator has not set up this way of sending"),
                            ("private_address", "The address is not on the public internet"),
                            ("unreachable", "The server could not be reached"),
                            ("refused", "The service refused the message"),
                            ("throttled", "The service asked us to slow down"),
                            ("internal", "An error in Shisui; see its log"),
                        ],
                        max_length=20,
                    ),
                ),
                ("detail", models.TextField(blank=True)),
                (
                    "recipient",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "destination",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="deliveries", to="notify.destination"
                    ),
                ),
            ],
            options={
                "ordering": ["priority", "pk"],
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["priority", "id"],
                        name="waiting_deliveries",
                    ),
                    models.Index(condition=models.Q(("sent_at", None)), fields=["id"], name="unsent_deliveries"),
                ],
                "constraints": [models.UniqueConstraint(fields=("destination", "key"), name="one_delivery_a_key")],
            },
        ),
        migrations.CreateModel(
            name="Channel",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=50)),
                ("topics", models.JSONField(default=list)),
                ("may_be_private", models.BooleanField(default=False)),
                ("is_confirmed", models.BooleanField(default=False)),
                ("code_hash", models.CharField(blank=True, max_length=64)),
                ("code_sent_at", models.DateTimeField(null=True)),
                ("guesses", models.PositiveSmallIntegerField(default=0)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="channels",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "destination",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="channels", to="notify.destination"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("owner", "destination"), name="one_channel_a_destination")
                ],
            },
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.TextField()),
                ("topic", models.CharField(max_length=50)),
                ("title", models.CharField(max_length=200)),
                ("body", models.TextField(blank=True)),
                ("path", models.TextField(blank=True)),
                (
                    "priority",
                    models.PositiveSmallIntegerField(choices=[(0, "Alarm"), (1, "Message"), (2, "Digest")], default=1),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("read_at", models.DateTimeField(null=True)),
                (
                    "recipient",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="inbox", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
                "indexes": [
                    models.Index(condition=models.Q(("read_at", None)), fields=["recipient"], name="unread_messages")
                ],
                "constraints": [models.UniqueConstraint(fields=("key", "recipient"), name="one_message_a_key")],
            },
        ),
    ]
