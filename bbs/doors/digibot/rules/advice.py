"""What to tell somebody who has written English, or another language, in place of ours."""

_NEEDLESS = "there is no need for {word}. Leave it out"
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"

_HABITS = {
    "turn rotate": 'to turn, just say "left" or "right"',
    "up down north south east west": 'there is no {word}. Turn "left" or "right", then "forward"',
    "times then do ahead steps squares please": _NEEDLESS,
    "or & |": 'there is no {word}. Ask one test at a time, each with an "if" of its own',
    "and": 'there is no {word}. Give each order, and each "if", a line of its own',
    "elif elseif elsif": 'there is no {word}. Write "else", and a new "if" with its own "end"',
    ": ( ) [ ] ! ? \" '": _NEEDLESS,
    "{ }": 'there is no need for {word}. A block runs down to its "end"',
    ",": 'statements are parted by a new line or ";", and not by {word}',
    "/": 'a comment starts with "#"',
    _NUMBER_WORDS: 'write {word} in digits, as in "forward 3"',
}
_ADVICE = {word: advice for words, advice in _HABITS.items() for word in words.split()}


def advice_on(word: str) -> str | None:
    """For a word that the language has no use for where it stands."""
    advice = _ADVICE.get(word)
    return advice and advice.format(word=f'"{word}"')
