"""The software renderer. It draws a `Scene`, and knows no rule of the game.

`frame.py` has the stages in order, and `docs/architecture.md` explains the method.
"""
