"""Starts the features, and gives each what it needs of the others."""

from collections.abc import Sequence
from dataclasses import fields
from types import NoneType
from typing import get_args, get_origin, get_type_hints

from bbs.board.play.board import Board
from bbs.board.services.extensions import BoardNeeds
from bbs.sysop.feature import Additions, Features
from bbs.text import Refused


def start_features(board: Board, features: Features) -> Additions:
    """All that they add, as one. Raises Refused, naming who needs it, if anything is missing."""
    board.needs = BoardNeeds()
    needs_by_name: dict[str, object] = {"the board": board.needs}
    started = []
    for feature in features:
        if feature.needs:
            needs = feature.needs()
            needs_by_name[f"the feature {feature.name}"] = needs
            started.append(feature.start(board, needs))
        else:
            started.append(feature.start(board))
    everything = _joined(started)
    supplies = [features, *everything.supplies]
    wants = [
        f"{name} needs {missing}"
        for name, needs in needs_by_name.items()
        for missing in _fill(needs, supplies)
    ]
    if wants:
        raise Refused(f"{'; '.join(wants)}: no feature in the list supplies that")
    return everything


def _joined(parts: Sequence[Additions]) -> Additions:
    lists = {
        field.name: [each for part in parts for each in getattr(part, field.name)]
        for field in fields(Additions)
    }
    return Additions(**lists)


def _fill(needs: object, supplies: Sequence[object]) -> list[str]:
    """Set each attribute of `needs`, and return the names of the types that are missing."""
    missing = []
    for attribute, hint in get_type_hints(type(needs)).items():
        kind, *others = get_args(hint) or [hint]
        found = [each for each in supplies if isinstance(each, kind)]
        if get_origin(hint) is list:
            setattr(needs, attribute, found)
        elif found or NoneType in others:
            setattr(needs, attribute, next(iter(found), None))
        else:
            missing.append(kind.__name__)
    return missing
