"""Papers as PDF.

`worker` gets each page's words and rules from pdfium, in a process of its own. `tables` takes out the tables,
`furniture`, `lines` and `blocks` recover the layout of the rest, and `structure` names its parts.
"""

from sciread.records import Paper
from sciread.runtime.inputs import StrPath


def parse_pdf(data: bytes, source: StrPath) -> Paper:
    # Imported here, so that the worker does not load the layout code as well.
    from sciread.papers.pdf.document import extract_pages, read_pages

    return read_pages(extract_pages(data, source))
