"""What a recogniser's card says."""

import inspect
from typing import Any

from sciread.models.report import Report
from sciread.moves import position
from sciread.moves.neural.pairs import masked_contexts
from sciread.moves.training.config import MovesConfig
from sciread.moves.training.data import MoveData
from sciread.scoring.tables import markdown_text, percent

NAMES = {
    "bilstm": "Attention-BiLSTM",
    "hsln": "HSLN-RNN",
    "bert": "BERT",
    "msmbert": "MSMBERT",
    "encoder": "Whole-abstract encoder",
}
_DESIGNS = {
    "bilstm": "It reads one sentence at a time, with a BiLSTM and attention pooling.",
    "hsln": "It reads each sentence with a BiLSTM, then their sequence with a second BiLSTM and a CRF.",
    "bert": "It reads one sentence at a time, with a pretrained encoder.",
    "msmbert": 'It reads each sentence beside its abstract, in which that sentence\'s words are replaced by "aaa".',
    "encoder": "It reads the whole abstract once with a pretrained encoder, then runs a BiLSTM over the sentences.",
}
_SENTENCES = 'sentences = ["We tested whether naps aid recall.", "Forty adults took part.", "Recall rose by 12%."]'
_OWN_CODE = f"""from transformers import AutoModel, AutoTokenizer

# This runs the Python files of the repository; read them first. sciread loads the model without them.
model = AutoModel.from_pretrained(MODEL_ID, trust_remote_code=True)
tokenizer = AutoTokenizer.from_pretrained(MODEL_ID, trust_remote_code=True)
{_SENTENCES}
[probabilities] = model.predict(tokenizer, [sentences])
"""
_CLASSIFIER = """from transformers import AutoModelForSequenceClassification, AutoTokenizer
{helper}
model = AutoModelForSequenceClassification.from_pretrained(MODEL_ID)
tokenizer = AutoTokenizer.from_pretrained(MODEL_ID)
{sentences}
limit = model.config.move_max_length
inputs = tokenizer({texts}, padding=True, truncation=True, max_length=limit, return_tensors="pt")
probabilities = (model(**inputs).logits / model.config.move_temperature).softmax(-1)
"""
_PRINT = "print([model.config.id2label[index] for index in probabilities.argmax(-1).tolist()])"


def describe(config: MovesConfig, data: MoveData, details: dict[str, Any]) -> Report:
    """The report of a run whose scores are in `details`."""
    split, test = "test" if data.test else "validation", details.get("test", {})
    # The temperature was fitted on the validation split, where its error would flatter.
    measures = ["weighted_f1", "macro_f1", "accuracy", "kappa", *(["calibration_error"] if data.test else [])]
    scores = {name: test[name] for name in measures if test.get(name) is not None}
    return Report(
        name=f"{NAMES[config.architecture]} move recogniser",
        summary=_summary(config, data, details),
        usage=_usage(config.architecture) + _PRINT,
        task="text-classification",
        dataset=data.name,
        trained_on=f"{len(data.train):,} abstracts",
        tested_on=f"{test.get('abstracts', 0):,} abstracts of the {split} split",
        split=split,
        scores=scores,
        baseline=position.NAME,
        baseline_scores={
            name: test["position_only"][name] for name in scores if test["position_only"].get(name) is not None
        },
        base_model=config.base_model,
        synthetic=data.synthetic,
        details=details | {"train_abstracts": len(data.train)},
    )


def _summary(config: MovesConfig, data: MoveData, details: dict[str, Any]) -> str:
    labels = ", ".join(map(markdown_text, details["labels"]))
    parts = [
        f"Labels each sentence of an English abstract as one of {labels}. {_DESIGNS[config.architecture]} "
        "With sciread: `sciread.MoveLabeler.from_pretrained(MODEL_ID).label([abstract])`.",
        f"Training made {details['epochs']:g} passes over the data. Confidence is "
        + (
            "calibrated on the validation split."
            if data.validation
            else "not calibrated: there is no validation split."
        ),
    ]
    if config.pubmed:
        parts.append("The training data also has other structured PubMed abstracts, labelled by their headings.")
    if config.augment:
        parts.append("In training and calibration, sections were dropped and reordered at random.")
    if other := details.get("unstructured"):
        parts.append(
            f"In {other['abstracts']} unstructured abstracts of {markdown_text(data.unstructured_name)}, "
            f"{percent(other['accepted'], 1)}% of sentences get one of their gold labels "
            f"(by position alone, {percent(other['position_only']['accepted'], 1)}%)."
        )
    else:
        parts.append(
            "Scores on structured abstracts, whose moves keep one order, overstate those on unstructured ones."
        )
    return "\n\n".join(parts)


def _usage(architecture: str) -> str:
    if architecture == "bert":
        return _CLASSIFIER.format(helper="", sentences=_SENTENCES, texts="sentences")
    if architecture == "msmbert":
        helper = f"from typing import Any, Sequence\n\n{inspect.getsource(masked_contexts)}"
        texts = "sentences, masked_contexts(tokenizer, sentences, limit)"
        return _CLASSIFIER.format(helper=helper, sentences=_SENTENCES, texts=texts)
    return _OWN_CODE
