"""The stock pictures, and the sysop's own that replace them."""

from collections.abc import Iterable
from pathlib import Path

from bbs.ansi import Screen, block_letters
from bbs.ansi.art.files import load_art
from bbs.doors.kit import Door

_STOCK = Path(__file__).with_name("art")
_SUFFIXES = (".pic", ".ans", ".utf8ans", ".asc", ".txt")


class Pictures:
    """A file in the art folder, such as WELCOME.ANS, replaces the picture of that name."""

    def __init__(self, folder: Path, doors: Iterable[Door], complaints: list[str]) -> None:
        self._pictures = {path.stem: load_art(path) for path in _STOCK.glob("*.pic")}
        self._complaints = complaints
        for door in doors:
            self._pictures[door.name] = _lettered(door.title)
            if door.art:
                self._load(door.name, door.art)
        used: dict[str, Path] = {}
        for path in sorted(folder.glob("[!.]*"), key=_precedence, reverse=True):
            name = path.stem.lower()
            if path.suffix.lower() not in _SUFFIXES:
                complaints.append(f"{path} isn't used; art ends in {', '.join(_SUFFIXES)}")
            elif name not in self._pictures:
                names = ", ".join(self._pictures)
                complaints.append(f"{path} replaces no picture; their names are {names}")
            elif used.setdefault(name, path) != path:
                complaints.append(f"{path} isn't used, because {used[name].name} is")
            else:
                self._load(name, path)

    def __getitem__(self, name: str) -> Screen:
        return self._pictures[name]

    def _load(self, name: str, path: Path) -> None:
        try:
            self._pictures[name] = load_art(path)
        except (OSError, ValueError) as error:
            self._complaints.append(f"{path} was left out: {error}")


def _precedence(path: Path) -> tuple[bool, Path]:
    return path.suffix.lower() in (".pic", ".ans"), path


def _lettered(title: str) -> Screen:
    picture, logo = Screen(), block_letters(title, scale=2)
    if logo.width > picture.width:
        logo = block_letters(title)
    picture.paste(logo, max(0, (picture.width - logo.width) // 2), 7)
    return picture
