"""SciMRC's three ways of collecting questions: sheets for people to fill in, and their import."""
