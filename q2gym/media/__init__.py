"""Games shown to people: video files, and a window with sound."""
