"""Bytes to validated arrays. A reader raises `FormatError`, with the file's name, or nothing.

Compiled code trusts what these return, so every index, count and offset is checked here.
"""
