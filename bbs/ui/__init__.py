"""Pages, which say what they hold and which keys they have. The board and the doors share them.

A page gives its `content()` and its `bindings()`. A view turns those into one medium: `cells` for
a terminal, `plain` for lines of words, and the site's templates for HTML. Nothing ever reads
meaning back out of a screen.
"""

from bbs.ui.bindings import (
    HELP,
    LEAVE,
    Binding,
    command,
    key_group,
    key_pad,
    key_range,
    remark,
    run_binding,
)
from bbs.ui.cells import BODY, draw_content, draw_key, draw_table, draw_words
from bbs.ui.close_up import close_up
from bbs.ui.content import (
    Block,
    Choice,
    Choices,
    Column,
    Content,
    Cursor,
    DataTable,
    Details,
    Field,
    Handle,
    Heading,
    Incidental,
    Link,
    Markup,
    Meter,
    Paragraph,
    Picture,
    Section,
    Styled,
    Subheading,
    TableRow,
    Tone,
    Words,
    mentioning,
)
from bbs.ui.dialogs import ask, choose, confirm, read_pages, show_window, tell, wait_for
from bbs.ui.form import FormPage
from bbs.ui.heading import draw_heading
from bbs.ui.help_pages import HelpPages
from bbs.ui.lists import ListPage, MenuPage, TextPage
from bbs.ui.page import Layer, Page
from bbs.ui.stage import Medium, described

__all__ = [
    "BODY",
    "HELP",
    "LEAVE",
    "Binding",
    "Block",
    "Choice",
    "Choices",
    "Column",
    "Content",
    "Cursor",
    "DataTable",
    "Details",
    "Field",
    "FormPage",
    "Handle",
    "Heading",
    "HelpPages",
    "Incidental",
    "Layer",
    "Link",
    "ListPage",
    "Markup",
    "Medium",
    "MenuPage",
    "Meter",
    "Page",
    "Paragraph",
    "Picture",
    "Section",
    "Styled",
    "Subheading",
    "TableRow",
    "TextPage",
    "Tone",
    "Words",
    "ask",
    "choose",
    "close_up",
    "command",
    "confirm",
    "described",
    "draw_content",
    "draw_heading",
    "draw_key",
    "draw_table",
    "draw_words",
    "key_group",
    "key_pad",
    "key_range",
    "mentioning",
    "read_pages",
    "remark",
    "run_binding",
    "show_window",
    "tell",
    "wait_for",
]
