"""Making levels: a builder in Python, and the compiler."""
