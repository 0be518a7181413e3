"""The thin edge: one servicer for each service of the protos."""
