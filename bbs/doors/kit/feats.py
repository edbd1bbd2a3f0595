"""What a door has to say about a player, beyond a score."""

from dataclasses import dataclass

MAX_BADGE_TITLE = 20
MAX_BADGE_ABOUT = 50


@dataclass(frozen=True)
class Badge:
    """A feat that a member earns once, and keeps on their card."""

    name: str
    """Stored with every award, so it never changes."""
    title: str
    about: str
    """How to earn it."""

    def __post_init__(self) -> None:
        if len(self.title) > MAX_BADGE_TITLE or len(self.about) > MAX_BADGE_ABOUT:
            raise ValueError(
                f"the badge {self.name!r} may have a title of {MAX_BADGE_TITLE} characters, "
                f"and {MAX_BADGE_ABOUT} about it"
            )
