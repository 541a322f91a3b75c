"""What `evaluate` is given, checked and put in the one shape that it stores. The metrics' Hub folders carry a copy."""

import inspect
from collections.abc import Iterable, Mapping, Set
from typing import Any


def as_lists(**columns: Any) -> dict[str, list[Any]]:
    """The columns as lists of one length. Whatever would be paired wrongly by its order is refused."""
    lists = {name: _column(name, given) for name, given in columns.items()}
    first, *others = columns
    for name in others:
        if len(lists[name]) != len(lists[first]):
            raise ValueError(f"{len(lists[first])} {first} for {len(lists[name])} {name}")
        own, other = _index(columns[first]), _index(columns[name])
        if own != other and own and set(own) == set(other):
            raise ValueError(f"{first} and {name} have the same index in another order; sort both, or pass lists")
    return lists


def pack(predictions: Any, references: Any, **groups: Any) -> dict[str, list[Any]]:
    """The two columns for `add_batch`. Groups ride inside `references`, since a declared column cannot be optional.

    `evaluate` checks the first row only, and would store a later "abc" as three references.
    """
    given_groups = {name: given for name, given in groups.items() if given is not None}
    columns, rows = as_lists(predictions=predictions, references=references, **given_groups), []
    for index, (prediction, given) in enumerate(zip(columns["predictions"], columns["references"], strict=True)):
        is_one = isinstance(given, str | Mapping) or not isinstance(given, Iterable)
        answers: list[Any] = [given] if is_one else list(given)
        if not isinstance(prediction, str):
            raise ValueError(f'prediction {index} must be text, not {prediction!r:.40}; write "" for no answer')
        if not all(isinstance(text, str) for text in answers):
            raise ValueError(f"the references of prediction {index} must be text, not {given!r:.40}")
        if not any(map(str.strip, answers)):
            raise ValueError(f"prediction {index} has no reference")
        own = {name: _group(name, columns[name][index]) if name in columns else "" for name in groups}
        rows.append({"answers": [text for text in answers if text.strip()], **own})
    return {"predictions": columns["predictions"], "references": rows}


def unpack(references: Any, **groups: Any) -> dict[str, list[Any]]:
    """The references and the groups again. Groups given to `compute` itself win."""
    given = as_lists(predictions=references, **{name: own for name, own in groups.items() if own is not None})
    return {"references": [row["answers"] for row in references]} | {
        name: [_group(name, own) for own in given.get(name, [row[name] for row in references])] for name in groups
    }


def groups_of_combined_call() -> list[str]:
    """The groups given to `add` or `add_batch` of `evaluate.combine`, if that is what asks a metric for its columns.

    It hands on only the columns that the metric names, and fails on a name that it was not given. So the only way to
    have optional columns is to look at its arguments.
    """
    frame = inspect.currentframe()
    caller = frame.f_back.f_back.f_locals if frame and frame.f_back and frame.f_back.f_back else {}
    if not any(kind.__name__ == "CombinedEvaluations" for kind in type(caller.get("self")).__mro__):
        return []
    return [name for name in caller.get("kwargs", {}) if name.removesuffix("s") in ("perspective", "answer_type")]


def _column(name: str, given: Any) -> list[Any]:
    if hasattr(given, "column_names") or hasattr(given, "columns"):
        raise ValueError(f"{name} must be a list, not a whole table; pass one of its columns")
    if isinstance(given, Mapping):
        raise ValueError(f"{name} must be a list, not a dict; pass its values in the order of the references")
    if isinstance(given, str | bytes | Set) or not isinstance(given, Iterable):
        raise ValueError(f"{name} must be a list, with one item for each question, sentence or abstract")
    return list(given.to_pylist() if hasattr(given, "to_pylist") else given)


def _index(column: Any) -> list[Any]:
    """The index of a pandas Series. That of a list is a method."""
    index = getattr(column, "index", None)
    return list(index) if isinstance(index, Iterable) else []


def _group(name: str, group: Any) -> str:
    if isinstance(group, str):
        return group.strip().lower()
    if str(group) in ("None", "nan", "<NA>"):  # how Python, NumPy and pandas write a missing value
        return ""
    raise ValueError(f"{name} must be names, not {group!r:.40}")
