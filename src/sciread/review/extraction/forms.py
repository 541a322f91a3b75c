"""Forms: the packaged ones, users' YAML, CSV and Excel files, and questions given one by one."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import yaml

from sciread.errors import InputError, SciReadError
from sciread.readers.outcomes.records import OutcomeQuery
from sciread.readers.queries import MAX_QUESTION, check_query
from sciread.review.extraction.records import Field, Form
from sciread.runtime.inputs import MB, StrPath, read_text, suffix_of
from sciread.sheets import MissingColumnsError, column_key, read_table
from sciread.sheets.entries import plain

PACKAGED = Path(__file__).with_name("packaged")
FORMS = tuple(sorted(path.stem for path in PACKAGED.glob("*.yaml")))
MAX_FIELDS = 200

_QUESTION = {"question": ("questions", "question text", "prompt")}
_OPTIONAL = {
    "name": ("column", "column name", "field", "field name", "label", "variable", "item"),
    "choices": ("options", "choice"),
    "kind": ("type", "kind of value", "value type", "answer type"),
    "perspective": (),
    "outcome": (),
    "intervention": ("treatment",),
    "comparator": ("control", "comparison"),
}
_PARTS = {column_key(name): part for part, others in (_QUESTION | _OPTIONAL).items() for name in (part, *others)}
_KINDS = {
    **dict.fromkeys(("", "text", "string", "choice", "choices")),
    **dict.fromkeys(("number", "anumber", "numeric", "integer"), "number"),
    **dict.fromkeys(("list", "alist"), "list"),
    **dict.fromkeys(("yesno", "yesorno", "boolean", "bool"), "yes_no"),
}
_OUTCOME = ("outcome", "intervention", "comparator")
# The parts of a column as they were written, and their place in the file.
_Entry = tuple[dict[str, str | list[str]], str]


def load_form(form: StrPath) -> Form:
    """Return a packaged form by its name, or the form in a YAML, CSV or Excel file."""
    path = PACKAGED / f"{form.lower()}.yaml" if isinstance(form, str) and form.lower() in FORMS else Path(form)
    path = path.expanduser()
    if not path.exists():
        raise InputError(form, f"no such file, and the packaged forms are {' and '.join(FORMS)}")
    if suffix_of(path) in (".yaml", ".yml", ".json"):
        entries = _yaml_entries(path)
    else:
        try:
            rows = list(read_table(path, _QUESTION, _OPTIONAL))
        except MissingColumnsError as error:
            try:  # a form of outcomes alone needs no column of questions
                rows = list(read_table(path, ["outcome"], _OPTIONAL))
            except MissingColumnsError:
                raise error from None
        entries = (({part: row[part] for part in (*_QUESTION, *_OPTIONAL)}, row.place) for row in rows)
    fields: list[Field] = []
    for parts, place in entries:
        try:
            _add(fields, _field(parts))
        except SciReadError as error:
            raise InputError(path, str(error), place) from None
    if not fields:
        raise InputError(path, "the form has no question")
    return Form(path.stem if path.parent == PACKAGED else path.name, tuple(fields))


def make_form(questions: Iterable[str] | Mapping[str, str], base: Form | None = None) -> Form:
    """Return `base` with a column for each further question. A question without a name is its column's name."""
    if isinstance(questions, str):
        questions = [questions]
    named = questions.items() if isinstance(questions, Mapping) else [(q, q) for q in dict.fromkeys(questions)]
    fields = list(base.fields) if base else []
    for name, question in named:
        _add(fields, Field(name, question))
    if not fields:
        raise SciReadError("there is no question")
    return Form(base.name if base else "", tuple(fields))


def _add(fields: list[Field], field: Field) -> None:
    check_query(field.query)
    if not isinstance(field.name, str) or not 0 < len(field.name.strip()) <= MAX_QUESTION:
        raise SciReadError(f"a column's name must be a text of 1 to {MAX_QUESTION:,} characters")
    if any(plain(other.name) == plain(field.name) for other in fields):
        raise SciReadError(f"two columns are called {field.name!r}")
    if len(fields) == MAX_FIELDS:
        raise SciReadError(f"there are more questions than the limit of {MAX_FIELDS}")
    fields.append(field)


def _field(parts: Mapping[str, str | list[str]]) -> Field:
    texts = {}
    for part in ("name", "question", "kind", "perspective", *_OUTCOME):
        if not isinstance(text := parts.get(part, ""), str):
            raise SciReadError(f"the {part} must be text, not a list")
        texts[part] = " ".join(text.split())
    if any(texts[part] for part in _OUTCOME):
        if texts["question"] or texts["perspective"] or parts.get("choices"):
            raise SciReadError("a column has either a question or an outcome, which takes no choices or perspective")
        outcome_kind = column_key(texts["kind"]).replace("dichotomous", "binary")
        outcome = OutcomeQuery(texts["outcome"], texts["intervention"], texts["comparator"], outcome_kind)
        return Field(texts["name"] or outcome.outcome, outcome.outcome, outcome=outcome)
    if column_key(texts["kind"]) not in _KINDS:
        raise SciReadError(f"the kind must be text, number, list, or yes or no, not {texts['kind']!r:.40}")
    kind, choices = _KINDS[column_key(texts["kind"])], _choices(parts.get("choices", ""))
    if len(choices) == 1:
        raise SciReadError(f"{choices[0]!r:.60} is the only choice; put ; between the choices")
    if kind == "yes_no" and sorted(map(plain, choices)) == ["no", "yes"]:
        choices = ()
    if kind and choices:
        raise SciReadError("a column has either choices or a kind, since its answer is exactly one of the choices")
    question = texts["question"]
    return Field(texts["name"] or question, question, choices, kind, texts["perspective"].lower() or None)


def _choices(written: str | Sequence[str]) -> tuple[str, ...]:
    if isinstance(written, str):
        # Commas part choices only where nothing else does, and never the digits of a number.
        written = re.split(r"[;|\n]" if re.search(r"[;|\n]", written) else r"(?<!\d),|,(?!\d)", written)
    return tuple(" ".join(choice.split()) for choice in written if choice.strip())


def _yaml_entries(path: Path) -> Iterator[_Entry]:
    """Read the nodes and not the values, which keeps line numbers and leaves "yes", "no" and "1.10" as written."""
    try:
        root = yaml.compose(read_text(path, MB).replace("\xa0", " "), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", None) or type(error).__name__
        cause = f"this is not YAML ({problem}); indent with spaces, and quote text that holds a colon"
        raise InputError(path, cause, f"line {mark.line + 1}" if mark else None) from error
    if isinstance(root, yaml.MappingNode):  # the columns may stand below a title and a description
        inner = (value for key, value in root.value if str(key.value).lower() in ("columns", "questions", "fields"))
        root = next((node for node in inner if not isinstance(node, yaml.ScalarNode)), root)
    if isinstance(root, yaml.MappingNode):
        yield from (_yaml_entry(value, key, path) for key, value in root.value)
    elif isinstance(root, yaml.SequenceNode):
        for node in root.value:
            is_pair = isinstance(node, yaml.MappingNode) and len(node.value) == 1
            if is_pair and _PARTS.get(column_key(str(node.value[0][0].value))) not in ("name", "question"):
                yield _yaml_entry(node.value[0][1], node.value[0][0], path)
            else:
                yield _yaml_entry(node, None, path)
    elif root is not None:
        raise InputError(path, "a form is a list of columns, each with a name and a question")


def _yaml_entry(node: yaml.Node, name: yaml.Node | None, path: Path) -> _Entry:
    def line(node: yaml.Node) -> str:
        return f"line {node.start_mark.line + 1}"

    def text(node: yaml.Node) -> str:
        if not isinstance(node, yaml.ScalarNode):
            raise InputError(path, "text is expected here; put quotation marks around it", line(node))
        return "" if node.style is None and node.value in ("~", "null") else node.value

    parts: dict[str, str | list[str]] = {}
    if not isinstance(node, yaml.MappingNode):
        parts["question"] = text(node)
    for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
        part = _PARTS.get(column_key(text(key)))
        if part is None:
            known = "name, question, choices, kind and perspective, or outcome, intervention and comparator"
            raise InputError(path, f"a column has {known}, but no {text(key)!r:.40}", line(key))
        if part in parts:
            raise InputError(path, f"the {part} is given twice; start each column with a dash", line(key))
        parts[part] = list(map(text, value.value)) if isinstance(value, yaml.SequenceNode) else text(value)
    return {"name": "" if name is None else text(name)} | parts, line(name or node)
