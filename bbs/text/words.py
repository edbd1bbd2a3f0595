"""Compares names and headings, however they were spelt."""

import re
import unicodedata

_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "ħ": "h"}
    | {"ə": "a", "&": " and "}
    | dict.fromkeys("'‘’ʻʼ`", "")
)
_SHORT_WORDS = {"saint": "st", "sankt": "st", "sainte": "ste", "fort": "ft", "mount": "mt"}


def words_of(text: str) -> list[str]:
    """`text` without case, accents, punctuation or postcodes."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_PLAIN_LETTERS)
    plain = "".join(char for char in letters if not unicodedata.combining(char))
    words = re.findall(r"[^\W_]+", plain)
    return [_SHORT_WORDS.get(word, word) for word in words if word.isalpha()]


def key_of(name: str) -> str:
    """A name reduced to what all its spellings share."""
    return "".join(words_of(name))
