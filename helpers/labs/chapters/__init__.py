"""The labs of the book's chapters, and the parts that only they use."""
