"""The parts of seed-faults."""


class SeedingError(Exception):
    """The campaign cannot go on; the message says why."""
