"""A frame that is sent during the wait for a key."""

import asyncio

import pytest

from bbs.board.node.keyboard import Keyboard
from bbs.runtime.clock import Clock


async def test_it_goes_before_the_wait_ends_however_soon_that_is():
    keys = Keyboard(Clock())
    frames = []
    asyncio.get_running_loop().call_soon(keys.wake)
    await keys.wait(None, meanwhile=lambda: frames.append("sent"))
    assert frames == ["sent"]


async def test_its_error_is_raised_in_the_door_that_drew_it():
    with pytest.raises(ZeroDivisionError):
        await Keyboard(Clock()).wait(None, meanwhile=lambda: 1 / 0)
