"""What a trained reader's card says about it."""

from sciread.readers.seq2seq.model import Recipe
from sciread.readers.seq2seq.routing import EVERYTHING, ROUTED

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


def reader_summary(recipe: Recipe, mix: str, radius: int | None) -> str:
    parts = ["Answers a question about a scientific paper.", _CONTEXTS[recipe.context]]
    if radius:
        parts.append(_LOCAL)
    if mix == ROUTED:
        parts.append(_ROUTING)
    elif mix != EVERYTHING:
        parts.append(f"It learnt from the perspectives {mix} only (B beginner, S student, E expert).")
    return " ".join([*parts, _LIMITS]).format(budget=recipe.max_input_tokens, radius=radius)


def usage(recipe: Recipe, model_type: str, question: str = "Which baselines are compared?") -> str:
    """Python that feeds the model as sciread does, with transformers alone."""
    place = "MODEL_ID, subfolder=subfolder" if recipe.routes else "MODEL_ID"
    lines = ["from transformers import AutoModelForSeq2SeqLM, AutoTokenizer", ""]
    if recipe.routes:
        lines += ['perspective = "expert"', f'subfolder = {recipe.routes!r}.get(perspective, "")']
    lines += [
        f"tokenizer = AutoTokenizer.from_pretrained({place})",
        f"model = AutoModelForSeq2SeqLM.from_pretrained({place})",
        f'question = "question: {question}"',
        'paragraphs = ["A Title Results: We compare our parser with two baselines.", "One is a CRF, one has rules."]',
        'paper = f" {question} context: ".join(paragraphs)'
        if recipe.repeat_question
        else 'paper = " ".join(paragraphs)',
        f'inputs = tokenizer(f"{{question}} context: {{paper}}", truncation=True, max_length={recipe.max_input_tokens},'
        ' return_tensors="pt")',
    ]
    if model_type == "led":
        lines += [
            'inputs["global_attention_mask"] = inputs["attention_mask"] * 0',
            'inputs["global_attention_mask"][:, : len(tokenizer(question)["input_ids"]) - 1] = 1',
        ]
    return "\n".join([*lines, "print(tokenizer.decode(model.generate(**inputs)[0], skip_special_tokens=True))"])
