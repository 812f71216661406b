"""The parts of apply-refactorings."""
