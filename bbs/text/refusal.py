"""The two ways in which what a person asked for is not done."""


class Refused(Exception):
    """A person's mistake. Its text names the cause and is shown to them as it stands."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause if line is None else f"line {line}: {cause}")
        self.cause = cause
        self.line = line


class Cancelled(Exception):
    """The person backed out of a question. There is nothing to tell them."""
