"""Editing our sheets as people do, and saving them as their programs do."""

import csv
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from openpyxl import load_workbook

needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")


def read_rows(path, sheet=None):
    """Return the rows of a CSV file or of a worksheet, as dicts of text."""
    if path.suffix == ".csv":
        with path.open(encoding="utf-8-sig", newline="") as stream:
            return list(csv.DictReader(stream))
    book = load_workbook(path)
    header, *rows = (book[sheet] if sheet else book.worksheets[0]).values
    return [{name: "" if v is None else str(v) for name, v in zip(header, row, strict=True)} for row in rows]


@contextmanager
def editing(path, sheet=None, encoding="utf-8-sig", separator=","):
    """Give the rows to change in any way, and save them. A key that some rows have is a new column."""
    rows = read_rows(path, sheet)
    old = list(rows[0])
    yield rows
    header = list(dict.fromkeys(name for row in rows for name in row)) or old
    lines = [header, *([row.get(name) or None for name in header] for row in rows)]
    if path.suffix == ".csv":
        with path.open("w", encoding=encoding, errors="replace", newline="") as stream:
            csv.writer(stream, delimiter=separator).writerows(lines)
        return
    book = load_workbook(path)
    old = book[sheet] if sheet else book.worksheets[0]
    title, at = old.title, book.index(old)
    book.remove(old)
    new = book.create_sheet(title, at)
    for line in lines:
        new.append(line)
    book.save(path)


def saved_by_libreoffice(paths, ending, folder):
    """Open the files in LibreOffice, save them into the folder, and return them."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    wanted = {"xlsx": "xlsx", "csv": "csv:Text - txt - csv (StarCalc):59,34,76"}[ending]
    # The last option lets it take "1-2" for a date and "5%" for a number, as Excel does.
    reading = ["--infilter=CSV:44,34,76,1,,1033,false,true"] * (paths[0].suffix == ".csv")
    command = ["soffice", profile, "--headless", *reading, "--convert-to", wanted, "--outdir", folder, *paths]
    subprocess.run(command, check=True, capture_output=True)
    return [folder / f"{path.stem}.{ending}" for path in paths]
