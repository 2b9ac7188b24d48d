"""Things that players pick up, use and drop. `table.py` lists them."""
