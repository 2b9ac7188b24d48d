from tests.assets.conftest import home

__all__ = ["home"]
