"""The mind and body that all monsters share. `vocabulary.py` has what a species is written in."""
