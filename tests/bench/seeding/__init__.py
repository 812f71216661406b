"""The parts of seed-faults."""
