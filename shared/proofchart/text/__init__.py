"""Spans, locators, folding and quote matching."""
