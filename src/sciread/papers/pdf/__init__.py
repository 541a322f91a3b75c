"""Papers as PDF.

`worker` gets each page's words and rules from pdfium, in a process of its own. `tables` takes out the tables,
`furniture`, `lines` and `blocks` recover the layout of the rest, and `structure` names its parts.
"""
