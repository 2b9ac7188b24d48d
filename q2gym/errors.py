"""The errors that q2gym raises. A bad argument is a plain `ValueError`."""


class Q2GymError(Exception):
    """The base of q2gym's own errors."""


class DataNotFoundError(Q2GymError):
    """Game data, or a file in it, is missing."""


class FormatError(Q2GymError):
    """A file is damaged, or is not what its name says."""


class CompileError(Q2GymError):
    """A rule or a struct cannot be compiled. The message names its file and line."""
