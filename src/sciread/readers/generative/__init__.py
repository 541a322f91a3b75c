"""Runs the default readers of format version 1, which write their answers with T5. New ones are not made."""
