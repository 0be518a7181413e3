"""Reads what people hand to a command: request files, case files, and folders of sources."""
