"""Mail, with each stretch of its text given to the person who wrote it."""
