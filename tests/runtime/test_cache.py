import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec

import numpy as np
import pytest

from sciread.errors import InputError
from sciread.records import Paper
from sciread.runtime import keys
from sciread.runtime.cache import Cache
from sciread.runtime.keys import code_key, content_key, key_of, model_key, stamp_key
from sciread.runtime.stored import check_format


def test_one_of_many_makes_an_entry_while_the_others_wait(tmp_path):
    calls = []

    def fill(folder):
        calls.append(folder)
        time.sleep(0.1)
        (folder / "weights").write_text("whole")

    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda _: (Cache(tmp_path).folder("k", fill) / "weights").read_text(), range(4)))
    assert found == ["whole"] * 4 and len(calls) == 1


def test_a_failed_or_killed_write_leaves_no_entry(tmp_path):
    def fail(folder):
        (folder / "half").touch()
        raise RuntimeError

    cache = Cache(tmp_path)
    with pytest.raises(RuntimeError):
        cache.folder("k", fail)
    (tmp_path / ".drafts" / "k" / "left by a kill").mkdir(parents=True)
    entry = cache.folder("k", lambda folder: (folder / "whole").touch())
    assert list(entry.iterdir()) == [entry / "whole"]


def test_a_value_is_computed_again_only_if_it_was_damaged_or_dropped(tmp_path):
    cache = Cache(tmp_path)
    assert cache.json("a", lambda: (1, 2)) == cache.json("a", lambda: "other") == [1, 2]
    (tmp_path / "a").write_bytes((tmp_path / "a").read_bytes()[:-2])
    assert cache.json("a", lambda: "mended") == "mended"
    cache.put("b", b"")
    cache.keep_only(["b"])
    assert (cache.get("a"), cache.get("b")) == (None, b"")


def test_keys_see_what_a_repr_hides():
    first, second = np.zeros(5000), np.zeros(5000)
    second[2500] = 1
    assert key_of(first) != key_of(second)
    assert key_of(Paper(page_breaks={"text": [(2, 2)]})) != key_of(Paper())


def test_keys_follow_content_and_weights(tmp_path):
    for name in ("a", "b"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "code.py").write_text("1")
    folder, file = tmp_path / "a", tmp_path / "a" / "code.py"

    def all_keys():
        return {content_key(folder), stamp_key(file), model_key(folder)}

    assert content_key(folder) == content_key(tmp_path / "b")
    before, status = all_keys(), file.stat()
    assert before == all_keys()
    time.sleep(0.02)
    file.write_text("2")
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert not before & all_keys()


def test_a_code_key_follows_imports_and_nothing_else(tmp_path, monkeypatch):
    package = tmp_path / "sciread"
    (package / "a").mkdir(parents=True)
    files = {
        "a/__init__": "",
        "a/start": "from sciread.a import (\n    near,\n)\n\ndef later():\n    from sciread.lazy import name  # slow\n",
        "a/near": "from .sibling import name\nimport numpy as np\n",
        "a/sibling": "import sciread.a.start",
        "lazy": "",
        "apart": "",
    }
    for name, code in files.items():
        (package / f"{name}.py").write_text(code)
    monkeypatch.setattr(keys, "PACKAGE", package)
    for name, code in files.items():
        before = code_key.__wrapped__("sciread.a.start")
        (package / f"{name}.py").write_text(code + "\nchanged = True")
        assert (code_key.__wrapped__("sciread.a.start") == before) == (name == "apart"), name
    before = code_key.__wrapped__("sciread.a.start")
    monkeypatch.setattr(keys, "_version", lambda library: "newer")
    assert code_key.__wrapped__("sciread.a.start") != before


def test_every_library_that_the_package_imports_has_a_version():
    names = {name.partition(".")[0] for file in keys.PACKAGE.rglob("*.py") for name in keys._imports(file)}
    installed = {name for name in names - sys.stdlib_module_names if find_spec(name)}
    assert {"pypdfium2", "yaml"} <= installed
    assert not [name for name in installed if keys._version(name) is None]


def test_older_formats_open_and_newer_ones_are_refused():
    assert [check_format(found, 2, "f") for found in (1, "1", " 2.0")] == [1, 1, 2]
    with pytest.raises(InputError, match="f, row 2: format version 3 needs a newer sciread"):
        check_format(3, 2, "f", "row 2")
    with pytest.raises(InputError, match="not one that sciread writes"):
        check_format("one", 2, "f")
