import pytest

from bbs.features.postcards.atlas.gazetteer import suggest_places
from bbs.runtime.slices import at_once


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Copenhagn", "Copenhagen"),
        ("Lodnon", "London"),
        ("Portlnad, OR", "Portland, OR"),
        ("San Fransisco", "San Francisco"),
        ("Rochestr NY", "Rochester, NY"),
    ],
)
def test_a_misspelt_place_is_suggested_first(typed, meant):
    assert at_once(suggest_places(typed))[0].name.startswith(meant)


def test_nonsense_gets_no_suggestion():
    assert at_once(suggest_places("Qwxzzyk")) == at_once(suggest_places("")) == []


async def test_a_sender_picks_a_suggestion_and_sees_their_pin_at_once(board):
    sender = await board.guest()
    other = await board.guest()
    sender.type("pw\rCopenhagn\r")
    await sender.sees("Did you mean")
    sender.type("\rHello\rym")
    await sender.sees(r"Copenhagen.*km.*1 card")
    sender.press("enter")
    await sender.sees("WAITING")
    other.type("pm")
    await other.sees("No pins yet")
