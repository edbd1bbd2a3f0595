"""A page's keys, as they are named to a caller who types lines."""

from collections.abc import Iterator, Sequence

from bbs.ui.bindings import HELP, LEAVE, MOVES, Binding

TYPED_AS = {"ctrl+x": "menu", "ctrl+p": "reply"}


def is_worth_naming(binding: Binding) -> bool:
    """Not so the keys that work everywhere, nor those that only scroll or move a highlight."""
    if not binding.keys or binding.keys in (HELP.keys, LEAVE.keys) or binding.keys is MOVES:
        return False
    is_upright = {"up", "down"}.issubset(binding.names)
    return not (is_upright and binding.label.startswith(("move", "scroll")))


def typed_name(binding: Binding) -> str:
    """What to type for a binding."""
    if binding.name == "Arrows":
        return "/".join(binding.names[:4])
    return binding.usage or TYPED_AS.get(binding.name.lower(), binding.name)


def typed_keys(bindings: Sequence[Binding], *, at_a_field: bool) -> Iterator[str]:
    """What to type for each key and command, with what it does."""
    mark = "/" if at_a_field else ""
    # At a field Enter only ends the line. Of two bindings of one name, the first has the key.
    named = {"Enter"} if at_a_field else set()
    for binding in bindings:
        meaning = binding.about or binding.label
        if meaning and is_worth_naming(binding) and typed_name(binding) not in named:
            named.add(typed_name(binding))
            yield f"{mark}{typed_name(binding)}: {meaning}"


def help_in_lines(title: str, about: str, bindings: Sequence[Binding], *, at_a_field: bool) -> str:
    """A page of markup. Each key is a paragraph, so that none runs on into the next."""
    keys = typed_keys(bindings, at_a_field=at_a_field)
    return "\n\n".join([f"{{Y}}{title}", about.strip("\n"), *keys])
