"""A text-to-text model, T5, LongT5 or LED, with the settings that sciread keeps in its config.json."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any, Literal, Self, TypeVar

import pydantic
import torch
from safetensors import SafetensorError
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, GenerationConfig

from sciread.errors import InputError
from sciread.models.folder import ModelFolder, config_entry
from sciread.models.hardware import CPU_BF16
from sciread.readers.seq2seq.inputs import ModelInput, build_target
from sciread.runtime.inputs import StrPath
from sciread.runtime.progress import track

FORMAT_VERSION = 2
# On a CPU the plain attention is the faster one, above all in bf16.
LOAD_OPTIONS = {"trust_remote_code": False, "attn_implementation": None if torch.cuda.is_available() else "eager"}
_BYTES_A_TOKEN = 400_000
_FEW = 30
# One model can keep the machine busy, so threads lose nothing by taking turns.
_RUNNING = Lock()

T = TypeVar("T")
Context = Literal["lead", "evidence"]


@pydantic.dataclasses.dataclass(config=pydantic.ConfigDict(extra="forbid"))
class InputFormat:
    """How a saved model is fed. `routes` names the subfolder of each perspective that has a model of its own."""

    task: str
    max_input_tokens: pydantic.PositiveInt
    context: Context = "lead"
    routes: dict[str, str] = field(default_factory=dict)
    facets: list[str] = field(default_factory=list)
    reads_abstract: bool = True
    repeat_question: bool = False


@dataclass
class Seq2Seq:
    """A network with its tokenizer and its input format. Threads may share it."""

    model: Any
    tokenizer: Any
    input_format: InputFormat
    source: Any = None  # the ModelFolder that it was loaded from

    def __post_init__(self) -> None:
        self.tokenizer("")  # drops any truncation that was saved with it, before threads could race to do so

    @classmethod
    def load(cls, name: StrPath, task: str) -> Self:
        """The model in a folder or on the Hub."""
        source = ModelFolder.open(name, task)
        folder, input_format = source.path, source.settings(partial(InputFormat, task), FORMAT_VERSION)
        dtype = torch.bfloat16 if CPU_BF16 else torch.float32
        with loading(name):
            model = AutoModelForSeq2SeqLM.from_pretrained(folder, dtype=dtype, use_safetensors=True, **LOAD_OPTIONS)
            tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        return cls(model.to("cuda" if torch.cuda.is_available() else "cpu").eval(), tokenizer, input_format, source)

    def save(self, folder: Path, max_answer_tokens: int, beams: int) -> None:
        config = self.model.config
        config.sciread = config_entry(self.input_format.task, "seq2seq", FORMAT_VERSION, asdict(self.input_format))
        config.use_cache = True
        start = {self.tokenizer.bos_token_id} - {None, config.eos_token_id}
        # A backbone's own settings, such as a summariser's minimum length, would spoil short answers.
        self.model.generation_config = GenerationConfig(
            max_new_tokens=max_answer_tokens,
            num_beams=beams,
            decoder_start_token_id=config.decoder_start_token_id,
            eos_token_id=config.eos_token_id,
            pad_token_id=config.pad_token_id,
            suppress_tokens=list(start) or None,  # pretrained LED is apt to write nothing but its start token
        )
        self.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)

    def batch(self, inputs: Sequence[ModelInput]) -> dict[str, torch.Tensor]:
        """Padded tensors. LED also gets global attention on the question, which no stock collator pads."""
        rows = [torch.as_tensor(item.ids, dtype=torch.long) for item in inputs]
        ids = pad_sequence(rows, batch_first=True, padding_value=self.tokenizer.pad_token_id)
        lengths = {"attention_mask": [len(row) for row in rows]}
        if self.model.config.model_type == "led":
            lengths["global_attention_mask"] = [item.question_tokens for item in inputs]
        places = torch.arange(ids.shape[1])
        masks = {name: (places < torch.tensor(ends)[:, None]).long() for name, ends in lengths.items()}
        return {"input_ids": ids, **masks}

    def generate(self, inputs: Sequence[ModelInput]) -> list[str]:
        size, texts = max(1, _batch_tokens() // self.input_format.max_input_tokens), []
        for start in track_many(range(0, len(inputs), size), "Reading"):
            with _RUNNING, torch.inference_mode():
                written = self.model.generate(**self._on_device(inputs[start : start + size]))
            texts += self.tokenizer.batch_decode(written, skip_special_tokens=True)
        return [text.strip() for text in texts]

    def likelihoods(self, model_input: ModelInput, answers: Sequence[str]) -> list[float]:
        """For each answer, the mean log-probability of its tokens."""
        found, batch = [], self._on_device([model_input])
        with _RUNNING, torch.inference_mode():
            encoded = (self.model.get_encoder()(**batch).last_hidden_state,)
            read = {"encoder_outputs": encoded, "attention_mask": batch["attention_mask"], "use_cache": False}
            for answer in answers:
                target = build_target(self.tokenizer, answer, self.model.generation_config.max_new_tokens)
                found.append(-float(self.model(**read, labels=torch.tensor([target], device=self.model.device)).loss))
        return found

    def _on_device(self, inputs: Sequence[ModelInput]) -> dict[str, torch.Tensor]:
        return {name: rows.to(self.model.device) for name, rows in self.batch(inputs).items()}


def track_many(items: Sequence[T], description: str) -> Iterable[T]:
    """The items, with a progress bar unless they are as few as the questions on one paper."""
    return track(items, description) if len(items) > _FEW else items


def _batch_tokens() -> int:
    """How many input tokens are answered at once."""
    return torch.cuda.get_device_properties(0).total_memory // _BYTES_A_TOKEN if torch.cuda.is_available() else 8192


@contextmanager
def loading(name: StrPath) -> Iterator[None]:
    """Turns the many ways in which transformers fails to load a model into one line."""
    try:
        yield
    except (OSError, ValueError, TypeError, SafetensorError) as error:
        reason = str(error).strip().partition("\n")[0]
        raise InputError(name, f"cannot be loaded as a text-to-text model ({reason})") from error
