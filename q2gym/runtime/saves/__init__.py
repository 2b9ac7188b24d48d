"""Games as plain data, by name: what saved games, replays and pickles are made of."""
