"""The Python face of the compiled game: loading levels, running worlds, and drawing them."""
