import json

from bbs.sysop.commands import print_rows

COLUMNS = "name", "flag"


def test_a_long_list_in_json_is_what_the_json_module_would_indent(capsys):
    # A file's name that isn't UTF-8 arrives with a lone surrogate.
    rows = [("caf\udce9.zip", True), ('},\n    {"', None), ("é", 1.5)] * 400
    print_rows("json", COLUMNS, rows)
    objects = [dict(zip(COLUMNS, row, strict=True)) for row in rows]
    assert capsys.readouterr().out == json.dumps(objects, indent=2) + "\n"


def test_a_table_tells_a_flag_from_a_name_that_is_spelt_like_one(capsys):
    print_rows(None, COLUMNS, [("None", True), ("True", None), ("a\x1bb", False), (None, 1)])
    lines = capsys.readouterr().out.splitlines()
    assert lines == ["name  flag", "None  yes", "True", "a b   no", "      1"]
