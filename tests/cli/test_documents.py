from tests.support.commands import free_port, write_lines
from tests.support.texts import FOOTBALL, PIGS, WHEAT
from tests.support.website import article_page


def row(key, article, **more):
    return {"id": key, "title": article[0], "text": article[1], **more}


def test_import_search_and_export(shisui, tmp_path):
    rows = [row("w", WHEAT, published="2026年3月5日"), row("p", (PIGS[0], PIGS[1] + "13900001234")), row("f", FOOTBALL)]
    file = write_lines(tmp_path / "a.jsonl", rows)
    assert "1  Dropped: Not about agriculture" in shisui("import", "documents", file).stderr
    assert "2  Unchanged" in shisui("import", "documents", file).stderr

    queries = write_lines(tmp_path / "q.jsonl", [{"id": 1, "text": "猪"}, {"id": 2, "text": "足球"}])
    answers = shisui.rows("search", "--batch", queries, "--limit", 5)
    assert [(answer["id"], [hit["id"] for hit in answer["hits"]]) for answer in answers] == [(1, ["p"]), (2, [])]
    assert f"1. {WHEAT[0]}" in shisui("search", "小麦", "赤霉病").stdout

    wheat, pigs = shisui.rows("export", "documents")
    assert (wheat["id"], wheat["url"], wheat["published"], wheat["text"]) == ("w", None, "2026-03-05", WHEAT[1])
    assert pigs["text"].endswith("139******34")
    assert [each["status"] for each in shisui.rows("export", "documents", "--dropped")] == ["off_topic"]


def test_a_faulty_file_is_refused_whole(shisui, tmp_path):
    for second, cause in [
        (row("1", PIGS), "line 2: '1' already names another document"),
        (row("2", PIGS, published="03/04/2026"), "line 2: \"published\" is '03/04/2026'"),
        (row("2", PIGS, url="javascript:alert(1)"), "line 2: 'javascript:alert(1)' is not an http"),
    ]:
        file = write_lines(tmp_path / "a.jsonl", [row("1", WHEAT), second])
        assert cause in shisui("import", "documents", file, status=1).stderr
    assert shisui.rows("export", "documents") == []


def test_extract_and_classify_store_nothing(shisui, tmp_path, website):
    (tmp_path / "a.html").write_bytes(article_page(WHEAT).encode("gbk"))
    website.pages["/"] = article_page(PIGS)
    file, missing, fetched = shisui.rows("extract", tmp_path / "a.html", tmp_path / "none.html", website.url, status=1)
    assert (file["title"], file["text"], file["published"]) == (*WHEAT, "2026-03-05")
    assert (missing["text"], missing["error"], fetched["title"]) == (None, "No such file or directory", PIGS[0])

    verdicts = shisui.rows("classify", write_lines(tmp_path / "a.jsonl", [row("w", WHEAT), row("f", FOOTBALL)]))
    assert [(each["id"], each["agricultural"], each["commodity"]) for each in verdicts] == [
        ("w", True, "粮食"),
        ("f", False, None),
    ]
    assert not shisui.folder.exists()


def test_classify_tells_an_incident_from_routine_news(shisui, tmp_path):
    fake, prices = ("示例县查获假兽药", "门店已停业。"), ("饲料价格平稳", "本周豆粕持平。")
    file = write_lines(tmp_path / "a.jsonl", [row("i", fake), row("r", prices), row("f", FOOTBALL)])
    incident, routine, other = shisui.rows("classify", file)
    assert [each["opinion"] for each in (incident, routine, other)] == ["incident", "routine", None]
    assert (incident["kinds"], incident["severity"], incident["sentences"]) == (["fake"], 2, [fake[0]])
    assert other["stance"] == "unrelated"


def test_collect_sums_up_and_fails_when_a_site_does(shisui, website):
    website.publish({"/wheat": article_page(WHEAT), "/ball": article_page(FOOTBALL)})
    summary = shisui("collect", website.url, f"127.0.0.1:{free_port()}", "--delay", 0, status=1).stderr
    assert "Articles kept: 1." in summary
    assert "1  Not about agriculture" in summary
    assert "Failed: The site cannot be reached" in summary
