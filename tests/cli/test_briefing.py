import json

import docx


def test_it_writes_a_chinese_word_file_and_never_over_another(shisui, tmp_path):
    file = tmp_path / "月报.docx"
    made = shisui("briefing", "2026年3月5日", "--monthly", "--output", file)
    assert json.loads(made.stdout)["last_day"] == "2026-03-31"
    assert "public address" in made.stderr
    assert docx.Document(file).paragraphs[0].text == "农业信息月报（2026年3月）"
    assert "cannot write" in shisui("briefing", "--output", file, status=1).stderr
