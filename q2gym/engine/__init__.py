"""The level, and what moves through it: collision, visibility, linking and player movement."""
