"""The weapon in a player's hands."""
