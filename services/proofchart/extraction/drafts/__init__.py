"""Finds what a plan or draft asserts, quotes and cites."""
