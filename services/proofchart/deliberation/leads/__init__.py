"""The defender's search of the passages that a claim does not cite."""
