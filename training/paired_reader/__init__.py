"""The recipe of the default reader: how its two readers are weighed, and its confidence."""
