"""Tiny text-to-text models, and questions that they can learn in seconds."""

from dataclasses import replace

from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors
from transformers import PreTrainedTokenizerFast

from sciread.corpora.scimrc.scimrc_release import write_release
from sciread.records import Paper, Question, Reference, Section

COLOURS = ("red", "green", "blue")
WORDS = """question: context: Which colour? the dye was sample Notes: Results: filler Unanswerable: Unanswerable ask us
purpose findings"""
T5 = {"model_type": "t5", "d_model": 32, "d_kv": 8, "d_ff": 32, "num_layers": 1, "num_heads": 4, "dropout_rate": 0.0}
LED = {
    "model_type": "led",
    "d_model": 32,
    **{f"{side}_layers": 1 for side in ("encoder", "decoder")},
    **{f"{side}_attention_heads": 2 for side in ("encoder", "decoder")},
    **{f"{side}_ffn_dim": 32 for side in ("encoder", "decoder")},
    "attention_window": 8,
    "max_encoder_position_embeddings": 640,
    "max_decoder_position_embeddings": 16,
    "dropout": 0.0,
    "init_std": 0.05,
}


def word_tokenizer():
    """One token a word, and an end mark as T5 has."""
    vocabulary = ["<pad>", "</s>", "<unk>", *COLOURS, *WORDS.split()]
    core = Tokenizer(models.WordLevel({word: index for index, word in enumerate(vocabulary)}, "<unk>"))
    core.pre_tokenizer, core.decoder = pre_tokenizers.WhitespaceSplit(), decoders.WordPiece()
    core.post_processor = processors.TemplateProcessing(single="$A </s>", special_tokens=[("</s>", 1)])
    return PreTrainedTokenizerFast(tokenizer_object=core, pad_token="<pad>", eos_token="</s>", unk_token="<unk>")


def tiny_config(folder, dataset, architecture=T5, steps=2, **changes):
    """A config for a model with random weights; `folder` gets its tokenizer."""
    if not (folder / "tokenizer").exists():
        word_tokenizer().save_pretrained(folder / "tokenizer")
    trainer = {"max_steps": steps, "learning_rate": 0.01, "per_device_train_batch_size": 3}
    return {
        "task": "reading",
        "dataset": str(dataset),
        "backbone": str(folder / "tokenizer"),
        "architecture": architecture,
        "max_input_tokens": 32,
        "max_answer_tokens": 4,
        **changes,
        "trainer": trainer | changes.get("trainer", {}),
    }


def dye_question(colour, filler=0, perspective=None, answer=None, answer_type="extractive"):
    """A question whose answer comes after `filler` tokens."""
    name, fact = f"{colour}-{filler}-{perspective}", f"the dye was {colour}"
    paper = Paper(sections=[Section("Notes", [" ".join(["filler"] * filler)]), Section("Results", [fact])], id=name)
    return Question(name, paper, "Which colour?", [Reference(answer or colour, answer_type, [fact])], perspective)


def on_other_papers(questions):
    """The same questions under other ids, since training leaves out those that are held out."""
    return [replace(own, id=f"{own.id}+", paper=replace(own.paper, id=f"{own.paper.id}+")) for own in questions]


def write_splits(folder, **splits):
    for split, questions in splits.items():
        write_release(questions, folder / f"{split}.jsonl")
    return folder
