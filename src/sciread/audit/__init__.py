"""Checking a move corpus: review sheets, their scores, corrections, and a diagnosis that needs no reviewer."""
