"""How everything but a player moves by itself: flying, falling, sliding and pushing."""
