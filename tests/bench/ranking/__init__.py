"""The parts of rank-suspects."""
