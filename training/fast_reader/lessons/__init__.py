"""The questions that the default reader learns from, each tied to the characters that answer it."""
