"""Finds the evidence for a claim, and judges whether it supports the claim."""
