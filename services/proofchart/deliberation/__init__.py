"""The moot court: argues a question along paths, against critiques."""
