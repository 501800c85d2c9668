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
                            ("website", "网站"),
                            ("topic", "主题采集"),
                            ("import", "导入文件"),
                            ("watch", "舆情专题"),
                            ("own", "本站发布"),
                        ],
                        default="website",
                        max_length=20,
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=200, verbose_name="名称")),
                ("url", models.CharField(blank=True, max_length=2000, verbose_name="网址")),
                (
                    "visibility",
                    models.CharField(
                        choices=[("published", "直接公开"), ("review", "先审后发"), ("internal", "仅限内部")],
                        default="published",
                        max_length=20,
                        verbose_name="公开范围",
                    ),
                ),
                (
                    "full_text",
                    models.BooleanField(
                        default=False,
                        help_text="请在有权转载时勾选。不勾选时，访客只看到摘要和原文链接。",
                        verbose_name="向访客显示全文",
                    ),
                ),
                (
                    "keep_all",
                    models.BooleanField(default=False, help_text="与农业无关的文章也收录。", verbose_name="全部收录"),
                ),
                (
                    "delay_seconds",
                    models.FloatField(
                        default=1.0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(3600),
                        ],
                        verbose_name="两次访问间隔（秒）",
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
                        verbose_name="每次最多采集页数",
                    ),
                ),
                (
                    "interval_hours",
                    models.PositiveIntegerField(
                        default=24,
                        help_text="填 0 表示不自动采集。",
                        validators=[django.core.validators.MaxValueValidator(8784)],
                        verbose_name="每隔几小时采集一次",
                    ),
                ),
                ("institution", models.CharField(blank=True, max_length=20, verbose_name="机构类型")),
                ("institution_evidence", models.CharField(blank=True, max_length=200)),
                ("region", models.CharField(blank=True, max_length=10, verbose_name="地区")),
                (
                    "unit",
                    models.CharField(
                        blank=True,
                        help_text="网页没有写明单位时使用，例如“元/斤”。",
                        max_length=20,
                        verbose_name="价格单位",
                    ),
                ),
                (
                    "market",
                    models.CharField(
                        blank=True, help_text="网页没有写明市场时使用。", max_length=100, verbose_name="市场"
                    ),
                ),
                ("title_selector", models.CharField(blank=True, max_length=200, verbose_name="标题的 CSS 选择器")),
                ("date_selector", models.CharField(blank=True, max_length=200, verbose_name="日期的 CSS 选择器")),
                ("body_selector", models.CharField(blank=True, max_length=200, verbose_name="正文的 CSS 选择器")),
                (
                    "records_selector",
                    models.CharField(blank=True, max_length=200, verbose_name="表格或数据行的 CSS 选择器"),
                ),
                (
                    "records_path",
                    models.CharField(
                        blank=True,
                        help_text="用点号连接各级字段名，例如 data.list。",
                        max_length=200,
                        verbose_name="数据行的 JSON 路径",
                    ),
                ),
                (
                    "columns",
                    models.CharField(
                        blank=True,
                        help_text="按顺序填写，如“品名,最低价,最高价,日期”；也可以按列名指定，如“p1=最低价”。",
                        max_length=500,
                        verbose_name="各列的含义",
                    ),
                ),
                (
                    "more_sites",
                    models.TextField(
                        blank=True, help_text="每行一个，必须是公网网站。", verbose_name="本信息源的其他网站"
                    ),
                ),
                (
                    "include",
                    models.TextField(
                        blank=True, help_text="每行一条，如 */jcyj/*。起始页总会读取。", verbose_name="只抓取这些地址"
                    ),
                ),
                (
                    "exclude",
                    models.TextField(blank=True, help_text="每行一条，如 */bbs/*。", verbose_name="不抓取这些地址"),
                ),
                ("max_depth", models.PositiveIntegerField(blank=True, null=True, verbose_name="从起始页最多深入几层")),
                (
                    "headers",
                    models.TextField(
                        blank=True,
                        help_text="每行一条，写成 Name: value。只发给信息源自己的网站。",
                        verbose_name="请求头",
                    ),
                ),
                (
                    "proxy",
                    models.CharField(
                        blank=True, help_text="写成 http://主机:端口。", max_length=500, verbose_name="代理"
                    ),
                ),
                (
                    "request_body",
                    models.TextField(
                        blank=True,
                        help_text="接口需要时才填，如 current={page}&limit=200。",
                        verbose_name="POST 请求内容",
                    ),
                ),
                (
                    "first_page",
                    models.PositiveIntegerField(
                        default=1, help_text="用于替换地址或请求内容中的 {page}。", verbose_name="首页页码"
                    ),
                ),
                ("last_page", models.PositiveIntegerField(blank=True, null=True, verbose_name="末页页码")),
                ("keywords", models.TextField(blank=True, help_text="用空格隔开。", verbose_name="主题关键词")),
                ("examples", models.TextField(blank=True, help_text="每行一个地址。", verbose_name="主题示例页面")),
                ("max_pages_per_site", models.PositiveIntegerField(default=100, verbose_name="每个网站最多抓取页数")),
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
