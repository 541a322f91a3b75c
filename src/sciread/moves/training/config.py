"""The settings of a recogniser's training run."""

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from sciread.models.config import Settings, TrainingConfig
from sciread.runtime.keys import code_key, content_key

RECURRENT = ("bilstm", "hsln")


class RecurrentSettings(Settings):
    """The sizes of Attention-BiLSTM and HSLN-RNN. Hidden sizes count one direction."""

    embedding_size: PositiveInt = 200
    hidden_size: PositiveInt = 200
    attention_size: PositiveInt = 200
    attention_heads: PositiveInt = 15
    context_size: PositiveInt = 200
    vocabulary_size: PositiveInt = 100_000
    min_count: PositiveInt = 2
    word_vectors: str | None = None


class MovesConfig(TrainingConfig):
    """docs/training.md describes each setting."""

    task: Literal["moves"]
    architecture: Literal["bilstm", "hsln", "bert", "msmbert", "encoder"]
    recurrent: RecurrentSettings | None = None
    max_length: int = Field(512, ge=16)
    dropout: float | None = Field(None, ge=0, lt=1)
    frozen_layers: NonNegativeInt | None = None
    head_learning_rate: PositiveFloat | None = None
    step_limit: PositiveInt | None = None
    augment: bool = False
    test_in_fp32: bool = True
    max_train_abstracts: PositiveInt | None = None
    max_validation_abstracts: PositiveInt | None = None
    max_test_abstracts: PositiveInt | None = None
    # Paths stay out of cards, and out of a run's key, which has the data's content instead.
    pubmed: list[str] = Field([], exclude=True)
    unstructured: str | None = Field(None, exclude=True)

    def sources_key(self) -> object:
        vectors = self._word_vectors and Path(self._word_vectors).is_file() and content_key(self._word_vectors)
        return super().sources_key(), vectors, code_key("sciread.moves.training.run")

    def published(self) -> dict[str, Any]:
        values = super().published()
        if self._word_vectors:
            values["recurrent"]["word_vectors"] = Path(self._word_vectors).name
        return values

    @property
    def _word_vectors(self) -> str | None:
        return self.recurrent.word_vectors if self.recurrent else None

    @model_validator(mode="after")
    def _fits_architecture(self) -> Self:
        recurrent = self.architecture in RECURRENT
        unused = ("backbone", "frozen_layers", "head_learning_rate") if recurrent else ("recurrent",)
        for name in unused:
            if getattr(self, name) is not None:
                raise ValueError(f"{self.architecture} has no setting {name}")
        if not recurrent and not self.backbone:
            raise ValueError(f"{self.architecture} needs a backbone")
        return self
