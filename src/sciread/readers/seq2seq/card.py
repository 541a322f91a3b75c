"""What a trained reader's card says about it."""

from collections.abc import Sequence

from sciread.models.terms import MS_MARCO
from sciread.readers.scores import BASELINE, REFUSAL
from sciread.readers.seq2seq.model import InputFormat
from sciread.readers.seq2seq.routing import EVERYTHING, ROUTED
from sciread.records import Answer, Question
from sciread.scoring.answers import question_scores
from sciread.scoring.comparison import estimate_mean, estimates_table, method_note

RANKER_TERMS = f"sciread chooses its passages with the fast reader, two of whose base models learnt from {MS_MARCO}."
_CONTEXTS = {
    "lead": "It reads the question and then the paper from its start, and sees nothing past {budget:,} tokens.",
    "evidence": "It reads the question and then the paragraphs and captions that sciread ranks highest, up to "
    "{budget:,} tokens. With transformers alone, put the most relevant passages first yourself.",
}
_ROUTING = (
    "Expert questions go to the model in `expert/`, which learnt from those alone; all others go to the model at the "
    "root, which learnt from every perspective."
)
_LOCAL = (
    "It is a T5 whose encoder was given LongT5's local attention, {radius} tokens each way, and not Google's "
    "pretrained LongT5. The question is repeated before every paragraph, so that each is read beside it."
)
_LIMITS = (
    "It writes freely: an answer need not stand in the paper, can be made up, and has no confidence. "
    "Check it against the paper. English only."
)


def family_of(model_type: str) -> str:
    """As the paper's tables name it: "T5" or "LED"."""
    return "LongT5" if model_type == "longt5" else model_type.upper()


def reader_name(model_type: str, mix: str) -> str:
    return f"Per{family_of(model_type)}" if mix == ROUTED else f"{family_of(model_type)}-{mix}"


def reader_summary(input_format: InputFormat, mix: str, radius: int | None) -> str:
    parts = ["Answers a question about a scientific paper.", _CONTEXTS[input_format.context]]
    if radius:
        parts.append(_LOCAL)
    if mix == ROUTED:
        parts.append(_ROUTING)
    elif mix != EVERYTHING:
        parts.append(f"It learnt from the perspectives {mix} only (B beginner, S student, E expert).")
    return " ".join([*parts, _LIMITS]).format(budget=input_format.max_input_tokens, radius=radius)


def score_notes(questions: Sequence[Question], answers: Sequence[Answer], ranker_seen: set[str]) -> str:
    """Rouge-L against the baseline, on all questions and apart on those whose papers training did not see."""
    if not questions:
        return ""
    systems = [
        question_scores(questions, [answer.text for answer in given], warn=False)["rouge_l"]
        for given in (answers, [REFUSAL] * len(questions))
    ]
    unseen = [row for row, own in enumerate(questions) if not own.paper_in_train and own.paper.id not in ranker_seen]
    rows = {"all": estimate_mean(systems, 0)}
    if 0 < len(unseen) < len(questions):
        rows["on unseen papers"] = estimate_mean([[scores[row] for row in unseen] for scores in systems], 0)
    shared = len(questions) - len(unseen)
    overlap = f"{shared:,} of these questions are on papers from which the model or its ranker learnt other questions."
    table = estimates_table(["Rouge-L", "questions"], ["this model", BASELINE], rows)
    return "\n\n".join([table, method_note("questions", 2, 0), *([overlap] if shared else [])])


def usage(input_format: InputFormat, model_type: str, question: str = "Which baselines are compared?") -> str:
    """Python that feeds the model as sciread does, with transformers alone."""
    place = "MODEL_ID, subfolder=subfolder" if input_format.routes else "MODEL_ID"
    lines = ["from transformers import AutoModelForSeq2SeqLM, AutoTokenizer", ""]
    if input_format.routes:
        lines += ['perspective = "expert"', f'subfolder = {input_format.routes!r}.get(perspective, "")']
    lines += [
        f"tokenizer = AutoTokenizer.from_pretrained({place})",
        f"model = AutoModelForSeq2SeqLM.from_pretrained({place})",
        f'question = "question: {question}"',
        'paragraphs = ["A Title Results: We compare our parser with two baselines.", "One is a CRF, one has rules."]',
        'paper = f" {question} context: ".join(paragraphs)'
        if input_format.repeat_question
        else 'paper = " ".join(paragraphs)',
        f'inputs = tokenizer(f"{{question}} context: {{paper}}", truncation=True, '
        f'max_length={input_format.max_input_tokens}, return_tensors="pt")',
    ]
    if model_type == "led":
        lines += [
            'inputs["global_attention_mask"] = inputs["attention_mask"] * 0',
            'inputs["global_attention_mask"][:, : len(tokenizer(question)["input_ids"]) - 1] = 1',
        ]
    return "\n".join([*lines, "print(tokenizer.decode(model.generate(**inputs)[0], skip_special_tokens=True))"])
