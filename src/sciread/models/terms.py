"""The licence of a model's weights, and the terms of the data and the base models behind them."""

from sciread.models.report import Report
from sciread.scoring.tables import markdown_text

MS_MARCO = (
    "[MS MARCO](https://microsoft.github.io/msmarco/), which Microsoft provides for **non-commercial** research only"
)
_APACHE = "is under Apache-2.0."
_FROM_MS_MARCO = f"is under Apache-2.0, but it learnt from {MS_MARCO}."
_FLAN = f"{_APACHE} Its instruction tuning drew on many public sets, with tasks made from QASPER among them."
# As their publishers' cards state them.
_BASE_MODELS = {
    "allenai/led-base-16384": _APACHE,
    "cross-encoder/ms-marco-MiniLM-L12-v2": _FROM_MS_MARCO,
    "cross-encoder/ms-marco-MiniLM-L6-v2": _FROM_MS_MARCO,
    "cross-encoder/nli-MiniLM2-L6-H768": _APACHE,
    "deepset/tinyroberta-squad2": "is under CC BY 4.0.",
    "google-bert/bert-base-uncased": _APACHE,
    "google-t5/t5-base": _APACHE,
    "google-t5/t5-small": _APACHE,
    "google/flan-t5-base": _FLAN,
    "google/flan-t5-large": _FLAN,
    "google/flan-t5-small": _FLAN,
    "intfloat/e5-small-v2": f"is under the MIT licence, but it learnt from {MS_MARCO}.",
    "sentence-transformers/all-MiniLM-L6-v2": _FROM_MS_MARCO,
}
# By the first word of a corpus's name. None asks for more than attribution.
_CORPORA = {
    "RCMR": "is made from PubMed's records, courtesy of the U.S. National Library of Medicine, under [its terms]"
    "(https://www.nlm.nih.gov/databases/download/terms_and_conditions.html). The abstracts are their publishers'.",
    "QASPER": "is under CC BY 4.0 (Dasigi et al. 2021).",
    "CSAbstruct": "is under Apache-2.0 (Cohan et al. 2019).",
    "ACLSum": "is under the MIT licence (Takeshita et al. 2024).",
}
_UNKNOWN = "keeps its owners' terms, which sciread does not know."
UNKNOWN_LICENCE = {"license": "other", "license_name": "terms-of-its-sources"}


def licence(report: Report) -> dict[str, str]:
    """The card's licence fields: CC BY 4.0, unless the terms of a source are unknown."""
    return UNKNOWN_LICENCE if _UNKNOWN in _sources(report).values() else {"license": "cc-by-4.0"}


def terms(report: Report) -> str:
    """The card's section on terms, in Markdown."""
    opening = (
        "The weights have no licence of their own: they are subject to the terms of their sources."
        if licence(report) == UNKNOWN_LICENCE
        else "The weights are under [CC BY 4.0](https://creativecommons.org/licenses/by/4.0/), which grants no rights "
        "in their sources."
    )
    sources = "\n".join(f"- {name} {own}" for name, own in _sources(report).items())
    return "\n\n".join(filter(None, (opening, sources, report.terms)))


def _sources(report: Report) -> dict[str, str]:
    """A packaged model was only scored on its report's dataset, and lists its own data in `report.terms`."""
    found = {}
    if report.synthetic and not report.training:
        found["The training data, sciread's built-in sample,"] = _APACHE
    elif not report.training:
        for name in report.dataset.split(" and "):
            first_word = name.replace("_", " ").partition(" ")[0]
            found[f"The training data, {markdown_text(name)},"] = _CORPORA.get(first_word, _UNKNOWN)
    bases = report.base_model or report.config.get("backbone") or []
    for name in [bases] if isinstance(bases, str) else bases:
        found[f"The base model {markdown_text(name)}"] = _BASE_MODELS.get(name, _UNKNOWN)
    return found
