"""The stock pictures, and the sysop's own that replace them."""

from pathlib import Path

from bbs.ansi import Box, Screen, block_letters
from bbs.ansi.art.files import load_art
from bbs.board.setup.catalog import Catalog
from bbs.board.setup.config import About, Config
from bbs.board.setup.nameplate import name_the_menu, name_the_welcome

_STOCK = Path(__file__).with_name("art")
_SUFFIXES = (".pic", ".ans", ".utf8ans", ".asc", ".txt")
_WELCOME_DOORS = {str(house + 1): Box(16 * house + 2, 11, 9, 6) for house in range(5)}


class Pictures:
    """A file in the art folder, such as WELCOME.ANS, replaces the picture of that name."""

    def __init__(self, folder: Path, config: Config, catalog: Catalog) -> None:
        self._pictures: dict[str, Screen | str] = {
            path.stem: load_art(path) for path in _STOCK.glob("*.pic")
        }
        """A door that has no art has its title here, until somebody is to see it lettered."""
        self._complaints = complaints = catalog.complaints
        if config.board.name != About.name:
            name_the_welcome(self["welcome"], config.board.name)
            name_the_menu(self["menu"], config.board.name)
        if motto := config.phrases.motto:
            self["welcome"].centre(6, f" {motto} ", config.palette.heading)
        for door in catalog.doors.values():
            self._pictures[door.name] = door.title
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
        self.welcome_doors = {} if "welcome" in used else _WELCOME_DOORS
        """The doors in the stock welcome picture, by the key that each stands for."""

    def adopt(self, new: "Pictures") -> None:
        """Those of removed doors stay, for the callers who are still inside."""
        self._pictures |= new._pictures
        self.welcome_doors = new.welcome_doors

    def __getitem__(self, name: str) -> Screen:
        picture = self._pictures[name]
        if isinstance(picture, str):
            picture = self._pictures[name] = _lettered(picture)
        return picture

    def _load(self, name: str, path: Path) -> None:
        try:
            self._pictures[name] = load_art(path)
        except (OSError, ValueError) as error:
            self._complaints.append(f"{path} was left out: {error}")


def _precedence(path: Path) -> tuple[bool, Path]:
    return path.suffix.lower() in (".pic", ".ans"), path


def _lettered(title: str) -> Screen:
    picture = Screen()
    logo = block_letters(title, scale=2)
    if logo.width > picture.width:
        logo = block_letters(title)
    picture.paste(logo, max(0, (picture.width - logo.width) // 2), 7)
    return picture
