"""What a player perceives besides the picture. `docs/observations.md` describes each."""
