import re
from pathlib import Path

from typer.main import get_command

from shisui.cli.main import app

ROOT = Path(__file__).parents[2]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/**/*.md"))


def commands(group, name="shisui"):
    for word, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{name} {word}")
        else:
            yield f"{name} {word}", command


def test_every_command_and_option_is_documented():
    wanted = set()
    for name, command in commands(get_command(app)):
        wanted |= {name, *(option for each in command.params for option in each.opts if option.startswith("--"))}
    assert {text for text in wanted if text not in MANUAL} == set()


def test_every_setting_is_documented():
    source = "\n".join(file.read_text(encoding="utf-8") for file in ROOT.glob("src/**/*.py"))
    assert {name for name in re.findall(r"SHISUI_[A-Z_]+", source) if name not in MANUAL} == set()


def test_links_lead_to_files_and_every_page_is_linked_from_the_readme():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
    links = {page: re.findall(r"]\(([^:)#]+)[)#]", page.read_text(encoding="utf-8")) for page in pages}
    assert [(page.name, link) for page in pages for link in links[page] if not (page.parent / link).exists()] == []
    assert set(ROOT.glob("docs/**/*.md")) - {ROOT / link for link in links[ROOT / "README.md"]} == set()
