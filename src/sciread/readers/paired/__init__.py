"""The default reader: the fast reader and a large model read together, and their agreement is its confidence."""
