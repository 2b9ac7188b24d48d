"""Every species, one to a file, written in the words of `ai/vocabulary.py`."""
