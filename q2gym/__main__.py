"""`python -m q2gym` is the `q2gym` command."""

from .cli import main

main(prog_name="q2gym")
