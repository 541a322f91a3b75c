"""Abstracts, from PubMed's XML and from the exports of databases and reference managers."""
