"""Errors that are of two kinds at once, so that a handler for either catches them."""


class RangeError(OverflowError, ValueError):
    """A parameter is not finite, or too large for a float."""


class SizeError(MemoryError, ValueError):
    """A result could not fit in memory."""
