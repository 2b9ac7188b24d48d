"""A player's life: entering, moving, feeling, dying and typing commands."""
