"""The words of the language: how text splits into them, and which one a slip probably meant."""

import difflib
import heapq
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from bbs.ansi import clip
from bbs.doors.digibot.rules.world import Sense

MOVES = ("forward", "back", "left", "right")
OPENERS = ("repeat", "while", "if", "to")
KEYWORDS = (*MOVES, *OPENERS, "else", "end", "not")
SENSES = tuple(sense.value for sense in Sense)
BREAK = ";"
MAX_NAME_LENGTH = 40

NAME = re.compile(r"[^\W\d][\w-]*+")
COMMENT = re.compile(r"#[^\n]*+")
# A run of line ends, semicolons and comments is one token, so that no padding makes for much work.
_TOKEN = re.compile(r"(?P<break>(?:[;\n]|#[^\n]*+)(?:[;\s]|#[^\n]*+)*+)|[\w.-]++|\S")

# What people say who know another language, or none.
_SYNONYMS = {
    "forward": "go move walk step fd fw fwd f push straight",
    "back": "backward backwards reverse bk b",
    "left": "lt l",
    "right": "rt r",
    "repeat": "loop for",
    "while not": "until",
    "else": "otherwise",
    "end": "endif endwhile endrepeat done stop fi wend",
    "to": "def define function procedure proc sub",
    "clear": "free empty open floor",
    "wall": "edge blocked",
    "hole": "pit",
    "box": "crate",
    "stone": "switch button plate",
    "flag": "goal finish",
}
_MEANT = {said: word for word, sayings in _SYNONYMS.items() for said in sayings.split()}
_MAX_COMPARED = 12
_GLUED_NUMBER = re.compile(r"(forward|back|repeat)([0-9]{1,3})")


class Token(NamedTuple):
    """A word in lower case, or BREAK, and where it stands in the text."""

    word: str
    start: int
    stop: int

    @property
    def quoted(self) -> str:
        """The word as an error message shows it: short, printable and in quotes."""
        shown = self.word if self.word.isprintable() else ascii(self.word)[1:-1]
        return f'"{clip(shown, 20)}"'


def tokens(text: str) -> Iterator[Token]:
    """Splits a program into lower-case words and statement breaks."""
    for found in _TOKEN.finditer(text):
        yield Token(BREAK if found["break"] else found[0].lower(), *found.span())


def probably_meant(word: str, candidates: Collection[str]) -> str | None:
    """The word that a mistyped one was most likely meant to be, if any is close."""
    if glued := _GLUED_NUMBER.fullmatch(word):
        return f"{glued[1]} {glued[2]}"
    if word in _MEANT and _MEANT[word].split()[0] in candidates:
        return _MEANT[word]
    # difflib is slow, so it gets only those that are made of much the same letters.
    letters = set(word[:MAX_NAME_LENGTH])
    likely = heapq.nsmallest(_MAX_COMPARED, candidates, key=lambda each: len(letters ^ set(each)))
    close = difflib.get_close_matches(word[:MAX_NAME_LENGTH], likely, n=1)
    return close[0] if close else None


def depths(lines: list[str]) -> Iterator[int]:
    """How many blocks each line is inside, for indenting it. The program may be half written."""
    depth = 0
    for line in lines:
        words = line.partition("#")[0].lower().replace(BREAK, " ").split()
        yield max(0, depth - (words[:1] in (["end"], ["else"])))
        depth = max(0, depth + sum(word in OPENERS for word in words) - words.count("end"))
