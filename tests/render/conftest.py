import pytest

from .hall import new_game


@pytest.fixture
def game():
    return new_game()
