"""The docs name every command and setting, and their links lead somewhere."""

import re
from dataclasses import fields
from pathlib import Path

import click
import pytest

from bbs.board.setup import config
from bbs.cli import main

ROOT = Path(__file__).parents[1]
DOCS = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [ROOT / "README.md", *DOCS]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_every_command_is_documented():
    lines = [line for page in PAGES for line in page.read_text("utf-8").splitlines()]
    context = click.Context(main)
    missing = []
    for name in main.list_commands(context):
        # The page on uploads says that `maps` works as `tracks` does.
        about = [line for line in lines if re.search(rf"`(bbs )?{name}\b", line)]
        command = main.get_command(context, name)
        verbs = command.list_commands(context) if isinstance(command, click.Group) else [name]
        code = " ".join(re.findall(r"`.*?`", " ".join(about)))
        missing += [f"{name} {v}" for v in verbs if name != "maps" and v not in code]
    assert not missing


def test_every_setting_is_documented():
    page = (ROOT / "docs/settings.md").read_text("utf-8")
    tables = config.About, config.Listening, config.Limits, config.Look, config.Phrases
    assert not [f.name for table in tables for f in fields(table) if f"`{f.name}`" not in page]


def flags_of(command, context):
    for option in command.params:
        if isinstance(option, click.Option):
            yield option.opts[0]
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from flags_of(command.get_command(context, name), context)


def test_every_flag_is_documented():
    shown = {flag for page in PAGES for flag in re.findall(r"--[\w-]+", page.read_text("utf-8"))}
    assert not set(flags_of(main, click.Context(main))) - shown


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    linked = {ROOT / path for path in re.findall(r"\]\((docs/[^)#]*)", readme)}
    assert not set(DOCS) - linked
