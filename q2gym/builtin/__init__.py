"""Our own art and levels, made by code: what q2gym has when there is no game data."""
