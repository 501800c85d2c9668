from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Briefing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "span",
                    models.CharField(
                        choices=[("week", "Weekly briefing"), ("month", "Monthly briefing")], max_length=10
                    ),
                ),
                ("first_day", models.DateField()),
                ("made_at", models.DateTimeField()),
                ("baskets", models.JSONField(default=list)),
                ("movers", models.JSONField(default=list)),
                ("articles", models.JSONField(default=list)),
                ("counts", models.JSONField(default=dict)),
            ],
            options={
                "ordering": ["-first_day", "span"],
                "constraints": [models.UniqueConstraint(fields=("span", "first_day"), name="one_briefing_a_period")],
            },
        ),
        migrations.CreateModel(
            name="Schedule",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "span",
                    models.CharField(
                        choices=[("week", "Weekly briefing"), ("month", "Monthly briefing")], max_length=10, unique=True
                    ),
                ),
                ("next_first_day", models.DateField(null=True)),
                ("recipients", models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL)),
            ],
        ),
    ]
