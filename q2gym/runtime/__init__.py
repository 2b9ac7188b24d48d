"""The Python face of the engine: one game, and a batch of them. Arguments are checked here."""
