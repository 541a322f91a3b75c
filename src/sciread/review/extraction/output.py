"""Writing a review in the format that its file's ending names."""

from sciread.review.extraction.layout import review_suffix
from sciread.review.extraction.page import write_page
from sciread.review.extraction.records import Review
from sciread.review.extraction.sheets import write_csv, write_xlsx
from sciread.review.extraction.stored import to_json
from sciread.runtime.inputs import StrPath
from sciread.runtime.outputs import whole_file


def write_review(out: StrPath, review: Review) -> None:
    """Write the file whole or not at all. `open_review` gets everything back from it."""
    suffix = review_suffix(out)
    if suffix == ".xlsx":
        write_xlsx(out, review)
    elif suffix == ".csv":
        write_csv(out, review)
    else:
        with whole_file(out) as draft, draft.open("w", encoding="utf-8", errors="replace", newline="\n") as stream:
            if suffix == ".html":
                write_page(review, stream)
            else:
                stream.writelines(to_json(row, review) + "\n" for row in review.rows)
