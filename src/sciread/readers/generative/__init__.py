"""Runs the stored readers of the first format, which write their answers with T5. New ones are not made."""
