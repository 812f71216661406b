"""Faults in the code that the commits of a `winnow replay` changed."""
