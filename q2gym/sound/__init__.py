"""The mixer: from a world's events to samples. It needs no device, and never changes the game."""
