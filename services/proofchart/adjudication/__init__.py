"""Weighs competing hypotheses by their root facts."""
