"""The stock doors use nothing that a plug-in could not."""

import ast
from importlib import import_module
from pathlib import Path

import pytest

import bbs.doors

PUBLIC = ("bbs.ansi", "bbs.ui", "bbs.doors.kit")


@pytest.mark.parametrize("door", ["rush_hour", "worldbar", "quake", "zombie", "digibot"])
def test_a_stock_door_imports_only_public_names(door):
    imported = {
        (statement.module, alias.name)
        for path in Path(bbs.doors.__file__).with_name(door).rglob("*.py")
        for statement in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(statement, ast.ImportFrom) and statement.module.startswith("bbs")
        for alias in statement.names
        if not statement.module.startswith(f"bbs.doors.{door}")
    }
    public = {(package, name) for package in PUBLIC for name in import_module(package).__all__}
    assert imported
    assert imported <= public
