"""Plain text and logs."""
