"""Which kinds of page the monkeys have opened, out of all that there are."""

import importlib
import pkgutil

import bbs
from bbs.ui import Page


def note_pages(monkeypatch, medium):
    """A set that gains the name of each page that opens in that view."""
    opened = set()
    run = Page.run

    async def noted(page):
        if page.session.medium is medium:
            opened.add(_name_of(type(page)))
        await run(page)

    monkeypatch.setattr(Page, "run", noted)
    return opened


def every_page():
    """The names of the kinds that no other is built on."""
    for module in pkgutil.walk_packages(bbs.__path__, "bbs."):
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)
    return {_name_of(kind) for kind in _leaves(Page) if kind.__module__.startswith("bbs.")}


def _leaves(kind):
    kinds = kind.__subclasses__()
    return {leaf for each in kinds for leaf in _leaves(each)} if kinds else {kind}


def _name_of(kind):
    return f"{kind.__module__.removeprefix('bbs.')}.{kind.__qualname__}"
