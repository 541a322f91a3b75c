"""The measures' names in prose."""

_TITLES = {
    "rouge_l": "Rouge-L",
    "rouge_l_yes_no": "Rouge-L, yes/no questions",
    "rouge_l_unseen": "Rouge-L, unseen papers",
    "answer_f1": "answer-F1",
    "answer_f1_unseen": "answer-F1, unseen papers",
    "evidence_f1": "evidence-F1",
    "yes_no_accuracy": "yes/no accuracy",
    "yes_no_strict_accuracy": "strict yes/no accuracy",
}


def measure_title(name: str) -> str:
    """Return "weighted F1" for "weighted_f1", and "Rouge-L, expert questions" for "rouge_l_expert"."""
    if name.startswith("f1_"):
        return f"F1 of {name.removeprefix('f1_').upper()}"
    if name.startswith("rouge_l_") and name not in _TITLES:
        return f"Rouge-L, {name.removeprefix('rouge_l_')} questions"
    return _TITLES.get(name, name.replace("_f1", " F1").replace("_", " "))
