import pytest
import torch
from tiny_readers import LED, T5, dye_question, on_other_papers, tiny_config, word_tokenizer, write_splits
from tokenizers import processors
from transformers import AutoModelForSeq2SeqLM

from sciread.errors import SciReadError
from sciread.readers.seq2seq.backbones import random_network, with_local_attention
from sciread.readers.seq2seq.contexts import Contexts
from sciread.readers.seq2seq.inputs import build_input, build_target
from sciread.readers.seq2seq.model import InputFormat, Seq2Seq
from sciread.readers.seq2seq.reader import load_reader
from sciread.readers.seq2seq.training import train


def tiny_t5(like_flan):
    torch.manual_seed(0)
    flan = {"feed_forward_proj": "gated-gelu", "tie_word_embeddings": False}
    network = random_network(T5 | flan if like_flan else T5, word_tokenizer())
    if like_flan:
        network.lm_head.weight = torch.nn.Parameter(torch.randn_like(network.lm_head.weight))
    return network.eval()


@pytest.mark.parametrize("like_flan", [False, True])
def test_local_attention_changes_nothing_within_its_radius_even_after_saving(like_flan, tmp_path):
    t5 = tiny_t5(like_flan)
    with_local_attention(t5, 8).save_pretrained(tmp_path)
    long = AutoModelForSeq2SeqLM.from_pretrained(tmp_path)

    def logits(network, length):
        return network(torch.arange(3, 3 + length)[None], decoder_input_ids=torch.tensor([[0, 4]])).logits

    assert long.config.model_type == "longt5"
    torch.testing.assert_close(logits(long, 9), logits(t5, 9), atol=1e-4, rtol=1e-4)
    assert not torch.allclose(logits(long, 16), logits(t5, 16), atol=1e-3)


def test_only_t5_takes_local_attention():
    with pytest.raises(SciReadError, match="needs a T5 backbone"):
        with_local_attention(random_network(LED, word_tokenizer()), 8)


def test_a_long_reader_says_what_it_is_and_meets_the_question_before_every_paragraph(tmp_path):
    tiny_t5(like_flan=True).save_pretrained(tmp_path / "tokenizer")
    word_tokenizer().save_pretrained(tmp_path / "tokenizer")
    asked = dye_question("red", 2)
    data = write_splits(tmp_path / "data", train=[asked], test=on_other_papers([asked]))
    report = train(tiny_config(tmp_path, data, {}, steps=12, local_radius=4), tmp_path / "long")
    assert (report.name, report.scores["rouge_l"], report.smoke_test) == ("LongT5-BSE reader", 1.0, None)
    assert "not Google's pretrained LongT5" in report.summary
    assert str(tmp_path) not in (tmp_path / "long" / "README.md").read_text()
    model = load_reader(tmp_path / "long").general
    [given] = Contexts().model_inputs(model.tokenizer, model.input_format, [asked])
    opening = "question: Which colour? context:"
    text = f"{opening} Notes: filler filler {opening} Results: the dye was red </s>"
    assert model.tokenizer.decode(given.ids) == text
    exec(report.usage, scope := {"MODEL_ID": str(tmp_path / "long")})
    assert scope["tokenizer"].decode(scope["inputs"]["input_ids"][0]).count("context:") == 2


def test_led_neither_learns_nor_writes_its_start_token(tmp_path):
    tokenizer = word_tokenizer()
    tokenizer.add_special_tokens({"bos_token": "<s>"})
    start, end, red = tokenizer.convert_tokens_to_ids(["<s>", "</s>", "red"])
    marks = [("<s>", start), ("</s>", end)]
    tokenizer.backend_tokenizer.post_processor = processors.TemplateProcessing("<s> $A </s>", special_tokens=marks)
    assert tokenizer("red")["input_ids"] == [start, red, end]
    assert build_target(tokenizer, "red", 8) == [red, end]

    network = random_network(LED, tokenizer)
    network.final_logits_bias[0, [start, red]] = torch.tensor([100.0, 50.0])
    Seq2Seq(network, tokenizer, InputFormat("reading", 16)).save(tmp_path, max_answer_tokens=2, beams=1)
    model, given = Seq2Seq.load(tmp_path, "reading"), build_input(tokenizer, "Which colour?", "", [], 16)
    assert model.generate([given]) == ["red red"]
    first, second = model.likelihoods(given, ["red", "blue"])
    assert first > second
