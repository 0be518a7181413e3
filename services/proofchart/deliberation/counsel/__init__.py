"""A language model as counsel: it drafts words, and the court checks and weighs them."""
