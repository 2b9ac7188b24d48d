"""What a point or a moving box meets in a level."""
