"""Chat models through the real clients: a server on loopback that can be told to fail, and a tiny local model."""

import json
import threading

import pytest
from loopback import Loopback, Reply, json_reply
from word_reader import write_paper

from sciread import Paper, Reader, SciReadError, Section
from sciread.readers.chat.model import NoReply
from sciread.review.extraction import open_review

QUESTION, KEY = "What is the mass?", "sk-made-up-for-this-test"
PAPER = Paper("Goats", sections=[Section("Results", ["The colour is red.", "The mass is 12 kg."])])
GOOD = '{"quote": "The mass is 12 kg.", "answer": "12 KG"}'


def completion(content, finish_reason="stop"):
    choice = {"index": 0, "message": {"role": "assistant", "content": content}, "finish_reason": finish_reason}
    return json_reply({"id": "1", "object": "chat.completion", "model": "tiny", "choices": [choice]})


def refusal(message, status=400, **more):
    return json_reply({"error": {"message": message, **more}}, status)


class ChatServer(Loopback):
    models = ("tiny",)

    def answer(self, request):
        if request.path == "/v1/models":
            return json_reply({"data": [{"id": name} for name in self.models]})
        return completion(GOOD) if request.path.endswith("/chat/completions") else Reply(404)

    def bodies(self):
        return [json.loads(request.body) for request in self.seen("POST")]

    def ask(self, paper=PAPER, **options):
        return Reader.from_pretrained("tiny", endpoint=self.url, **options).ask(paper, QUESTION)


@pytest.fixture
def server(monkeypatch, waits):
    monkeypatch.delenv("SCIREAD_API_KEY", raising=False)
    with ChatServer() as server:
        yield server


def test_ask_gives_the_papers_words_and_never_sends_the_hub_token(server, cli, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_made_up")
    found = json.loads(cli("ask", write_paper(tmp_path, "a"), QUESTION, "--endpoint", server.url, "--json").out)
    assert (found["text"], found["evidence"][0]["section"]) == ("12 kg", "Results")
    assert found["model"].startswith(f"tiny at {server.url}/v1 (")
    assert server.bodies()[0].items() >= {"model": "tiny", "temperature": 0}.items()
    assert not any("hf_made_up" in str(request.headers) for request in server.requests)


@pytest.mark.parametrize(
    ("ending", "path"),
    [("/", "/v1"), ("/v1/", "/v1"), ("/v1/chat/completions", "/v1"), ("/v1beta/openai", "/v1beta/openai")],
)
def test_the_address_may_end_as_servers_print_it(server, ending, path):
    Reader.from_pretrained("tiny", endpoint=server.url + ending).ask(PAPER, QUESTION)
    assert [request.path for request in server.requests] == [f"{path}/chat/completions"]


def test_the_key_is_sent_and_neither_stored_nor_printed(server, cli, tmp_path, monkeypatch):
    monkeypatch.setenv("SCIREAD_API_KEY", KEY)
    papers = write_paper(tmp_path, "a"), write_paper(tmp_path, "b")
    command = ["extract", *papers, "--question", QUESTION, "--out", tmp_path / "t.jsonl", "--model", "tiny"]
    server.fail("POST", completion(GOOD))
    server.fail("POST", refusal(f"Incorrect key: {KEY}", 401))
    stopped = cli(*command, "--endpoint", f"{server.url}?key={KEY}")
    assert (stopped.code, "SCIREAD_API_KEY" in stopped.err, KEY in stopped.err) == (1, True, False)
    assert cli(*command, "--endpoint", f"{server.url}?key={KEY}").code == 0
    assert [row.shown(QUESTION) for row in open_review(tmp_path / "t.jsonl").rows] == ["12 kg"] * 2
    assert [request.headers["Authorization"] for request in server.requests] == [f"Bearer {KEY}"] * 3
    assert not any(KEY.encode() in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())


def test_a_server_with_several_models_needs_a_name(server):
    server.models = ("small", "large")
    with pytest.raises(SciReadError, match="the model: small, large"):
        Reader.from_pretrained(endpoint=server.url)


@pytest.mark.parametrize(
    ("fault", "wait"),
    [
        (Reply(429, headers={"Retry-After": "7"}), 7),
        (Reply(503), 1),
        (Reply(200, b"<html>Gateway</html>"), 1),
        (json_reply({"choices": []}), 1),
        (json_reply([]), 1),
        (Reply(200, completion(GOOD).body, cut_at=30), 1),
    ],
)
def test_a_passing_fault_is_tried_again(server, waits, fault, wait):
    server.fail("POST", fault)
    assert (server.ask().text, waits) == ("12 kg", [wait])


def test_a_time_out_is_tried_again(server, waits, monkeypatch):
    monkeypatch.setenv("SCIREAD_TIMEOUT", "0.5")
    answered = threading.Event()
    server.fail("POST", lambda _: answered.wait(30) and Reply(204))
    assert server.ask().text == "12 kg"
    answered.set()
    assert waits[0] == 1


@pytest.mark.parametrize(
    ("fault", "times", "cause"),
    [
        (Reply(429), 7, "429 .* 7 times"),
        (Reply(503), 7, "503 .* 7 times"),
        (refusal("You exceeded your current quota", 429, code="insufficient_quota"), 1, "quota is used up"),
        (refusal("The model `tiny` does not exist", 404), 1, r"404 \(The model `tiny` does not exist\)"),
    ],
)
def test_a_lasting_fault_stops_with_its_cause(server, fault, times, cause):
    server.fail("POST", fault, 99)
    with pytest.raises(SciReadError, match=cause) as raised:
        server.ask()
    assert not isinstance(raised.value, NoReply)
    assert len(server.requests) == times


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (refusal("The prompt was filtered"), "400"),
        (Reply(500), "500"),
        (completion(" "), "was empty"),
        (completion(None, "content_filter"), "was empty"),
        (completion(GOOD[:-6], "length"), "was cut off"),
        (completion(f"Perhaps {GOOD} would do, but", "length"), "was cut off"),
    ],
)
def test_a_paper_without_a_reply_is_one_error_row_and_is_asked_again(server, cli, tmp_path, fault, cause):
    papers = [tmp_path / "bad.md", tmp_path / "good.md"]
    for path in papers:
        path.write_text(f"# Goats\n\n## Results\n\nThe mass is 12 kg. They were {path.stem}.")
    command = ["extract", *papers, "--question", QUESTION, "--out", tmp_path / "t.jsonl", "--endpoint", server.url]
    usual = server.answer
    server.answer = lambda request: fault if b"were bad" in request.body else usual(request)
    cli(*command)
    bad, good = open_review(tmp_path / "t.jsonl").rows
    assert (cause in bad.error, good.shown(QUESTION)) == (True, "12 kg")
    server.answer = usual
    assert cli(*command).code == 0
    assert [row.shown(QUESTION) for row in open_review(tmp_path / "t.jsonl").rows] == ["12 kg"] * 2


def test_the_schema_is_sent_in_the_protocols_own_form_also_when_the_hub_is_offline(server, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    server.fail("POST", completion(f'Is it {{"answer": "red"}}? No.</think>{GOOD}'))
    assert server.ask().text == "12 kg"
    sent = server.bodies()[0]["response_format"]
    assert (sent["type"], sent["json_schema"]["schema"]["required"]) == ("json_schema", ["quote", "answer"])


def test_a_long_reply_shares_the_context_where_the_server_counts_both(server):
    server.fail("POST", completion("Let me think", "length"))
    server.fail("POST", refusal("'max_tokens' is too large: this model's maximum context length is 4096 tokens"))
    assert server.ask().text == "12 kg"
    assert [body["max_tokens"] for body in server.bodies()] == [256, 4096, 2048]


def test_the_confidence_is_high_only_where_the_fast_reader_agrees(server):
    server.fail("POST", completion('{"quote": "The colour is red.", "answer": "red"}'))
    server.fail("POST", completion('{"quote": null, "answer": null}'))
    wrong, refused, right = (server.ask() for _ in range(3))
    assert [answer.text for answer in (wrong, refused, right)] == ["red", "Unanswerable", "12 kg"]
    assert [answer.is_unsure for answer in (wrong, refused, right)] == [True, True, False]


def test_options_that_a_server_refuses_are_left_out(server):
    server.fail("POST", refusal("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."))
    server.fail("POST", refusal("Unsupported value: 'temperature' does not support 0 with this model."))
    server.fail("POST", json_reply({"detail": "Unsupported fields in the request: {'response_format'}"}, 422), 3)
    assert server.ask().text == "12 kg"
    assert set(server.bodies()[-1]) - {"stream"} == {"model", "messages", "max_completion_tokens"}


def test_a_reply_that_was_cut_off_gets_more_room(server):
    server.fail("POST", completion("<think>The question is", "length"))
    assert server.ask().text == "12 kg"
    assert [body["max_tokens"] for body in server.bodies()] == [256, 4096]


@pytest.mark.parametrize(
    ("reply", "unsupported"),
    [
        (completion('{"quote": "The mass is 15 kg.", "answer": "15 kg"}'), "15 kg"),
        (completion('{"answer": "12 kg"}'), "12 kg"),
        (completion("It is 12 kg."), "(the reply was not in the form asked for) It is 12 kg."),
        (completion('{"quote": null, "answer": null}'), None),
    ],
)
def test_a_reply_without_a_real_quote_is_no_finding(server, reply, unsupported):
    server.fail("POST", reply, 2)
    answer = server.ask()
    assert (answer.text, answer.answerable, answer.unsupported) == ("Unanswerable", False, unsupported)
    assert answer.evidence[0].text == "The mass is 12 kg."


@pytest.mark.parametrize(
    "fault",
    [
        refusal("This model's maximum context length is 2048 tokens."),
        refusal("The decoder prompt (length 2900) is longer than the maximum model length of 2048."),
        refusal("Context size has been exceeded.", 500),
    ],
)
def test_the_best_passages_that_fit_are_sent_and_fewer_if_the_server_says_so(server, fault):
    filler = [f"Paragraph {number} says nothing much. " * 10 for number in range(100)]
    server.fail("POST", fault)
    paper = Paper(sections=[Section("Results", [*filler, "The mass is 12 kg."])])
    assert server.ask(paper, context_tokens=3000).text == "12 kg"
    first, second = (body["messages"][0]["content"] for body in server.bodies())
    assert 3 * 3000 > len(first) > 3 * 2000 > len(second)
    assert second.index("Paragraph 0") < second.index("The mass is")


def test_a_folder_with_a_chat_template_is_run_by_transformers(tmp_path):
    from tiny_readers import word_tokenizer
    from transformers import GPT2Config, GPT2LMHeadModel

    tokenizer = word_tokenizer()
    tokenizer.chat_template = "{% for message in messages %}{{ message.content }}{% endfor %}"
    tokenizer.save_pretrained(tmp_path / "chat")
    config = GPT2Config(vocab_size=len(tokenizer), n_embd=8, n_layer=1, n_head=1, n_positions=800)
    config.eos_token_id = list(range(len(tokenizer)))
    GPT2LMHeadModel(config).save_pretrained(tmp_path / "chat")
    reader = Reader.from_pretrained(tmp_path / "chat")
    answer = reader.ask(Paper(abstract="The mass is 12 kg. " * 500), QUESTION)
    assert (answer.answerable, answer.unsupported[:22]) == (False, "(the reply was not in ")
    reader.save_pretrained(tmp_path / "copy")
    assert Reader.from_pretrained(tmp_path / "copy").key == reader.key
    GPT2LMHeadModel(config).save_pretrained(tmp_path / "chat")
    assert Reader.from_pretrained(tmp_path / "chat").key != reader.key
