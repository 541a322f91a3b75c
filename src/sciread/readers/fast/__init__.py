"""The fast reader, which answers with the paper's own words and says how sure it is."""
