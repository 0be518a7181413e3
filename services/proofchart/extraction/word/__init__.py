"""Word documents, and what other office formats have in common with them."""
