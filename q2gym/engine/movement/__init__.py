"""Player movement: a state and a command in, a new state out."""
