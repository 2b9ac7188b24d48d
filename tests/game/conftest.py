import pytest

from .course import new_game


@pytest.fixture
def game():
    return new_game()
