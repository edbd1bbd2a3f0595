import pytest

from tests.features.uploads.poems import poetry_board


@pytest.fixture
async def board(start_board, monkeypatch):
    return await poetry_board(start_board, monkeypatch)
