"""A release config with every kind of model, each tiny and built locally."""

import json
import re

import yaml
from question_files import paper

from sciread.runtime.project import SAMPLE

T5 = {"model_type": "t5", "d_model": 16, "d_kv": 4, "d_ff": 16, "num_layers": 1, "num_heads": 2}


def tiny_release_config(folder):
    from tiny_readers import LED, word_tokenizer

    folder.mkdir(parents=True, exist_ok=True)
    word_tokenizer().save_pretrained(folder / "tokenizer")
    bert = {"backbone": str(tiny_bert(folder / "bert")), "frozen_layers": None, "step_limit": 2, "max_length": 64}
    sizes = ("embedding", "hidden", "attention", "context")
    recurrent = {"step_limit": 2, **{f"recurrent.{name}_size": 8 for name in sizes}}
    reader = {"backbone": str(folder / "tokenizer"), "max_input_tokens": 64, "max_answer_tokens": 4}
    reader["trainer.max_steps"] = 2
    changes = {
        **dict.fromkeys(("moves-bilstm", "moves-hsln"), recurrent),
        **dict.fromkeys(("moves-bert", "moves-msmbert", "moves-encoder"), bert),
        "reader-t5": reader | {"architecture": T5, "mix": "routed"},
        "reader-led": reader | {"architecture": LED},
    }
    models = {name: {"config": f"{name}-small", "set": own} for name, own in changes.items()}
    (folder / "release.yaml").write_text(
        yaml.safe_dump(json.loads(json.dumps({"models": models, "packaged": {"questions": 0}})))
    )
    return folder / "release.yaml"


def data_only_config(folder):
    """`release-data`, less the wait for the default reader's scores."""
    (folder / "data-only.yaml").write_text("{models: {}, packaged: {questions: 0}}")
    return folder / "data-only.yaml"


def experience_papers(count):
    """Papers in QASPER's layout, each with a question from every level of experience."""
    answers = [{"answer": {"unanswerable": False, "extractive_spans": ["red"], "evidence": []}}]
    asked = {"zero": "Which dye?", "five": "Which colour?", "infinity": "Was it mixed?"}
    return [
        paper(
            f"p{number}",
            *(
                {"question": text, "question_id": f"{number}-{years}", "nlp_background": years, "answers": answers}
                for years, text in asked.items()
            ),
        )
        for number in range(count)
    ]


def tiny_bert(folder, positions=128, layers=1):
    from transformers import BertConfig, BertModel, BertTokenizer, set_seed

    words = sorted(set(re.findall(r"[a-z]+", (SAMPLE / "pubmed.xml").read_text(encoding="utf-8").lower())))[:300]
    vocabulary = {word: index for index, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words])}
    BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    set_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": layers, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(vocabulary), max_position_embeddings=positions, **sizes)).save_pretrained(
        folder
    )
    return folder
