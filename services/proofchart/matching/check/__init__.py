"""Checks a whole draft against its sources: its quotations, its citations and its claims."""
