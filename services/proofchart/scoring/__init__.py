"""Scores evidence by five explained factors."""
