"""One module a question, with the answer type that it returns."""
