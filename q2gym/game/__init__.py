"""The rules of Quake II 3.19. They know nothing of pictures, rewards or learning.

Start at `frame.py`. A comment that says "quirk" marks an oddity of the original that is kept.
"""
