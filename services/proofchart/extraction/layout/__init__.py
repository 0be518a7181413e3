"""What printed pages have in common, whether they come as PDF or as plain text."""
