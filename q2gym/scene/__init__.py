"""What a player sees of a world, put into the renderer's terms.

A scene is a pure function of the world: particles and explosions are worked out from the recent
events, so drawing never changes a game and a restored game looks as it did.
"""
