"""The questions that the fast reader learns from, each tied to the characters that answer it."""
