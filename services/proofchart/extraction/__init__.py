"""Turns files into located text."""
