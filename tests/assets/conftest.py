from tests.assets.machine import home, mirrors

__all__ = ["home", "mirrors"]
