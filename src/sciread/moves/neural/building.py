"""A recogniser that is ready to train."""

import logging
from collections.abc import Sequence
from typing import Any

import torch
from torch import nn
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer, set_seed

from sciread.errors import InputError, SciReadError
from sciread.models.folder import config_entry
from sciread.moves.evaluation import accepted_labels
from sciread.moves.neural.modeling_encoder import AbstractEncoder, AbstractEncoderConfig
from sciread.moves.neural.modeling_recurrent import RecurrentConfig
from sciread.moves.neural.recogniser import FORMAT_VERSION, MODEL_CLASSES, SAFELY, Recogniser
from sciread.moves.neural.words import read_word_vectors, word_tokenizer
from sciread.moves.training.config import MovesConfig, RecurrentSettings
from sciread.records import LabelledAbstract
from sciread.runtime.repositories import revision_of
from sciread.scoring.moves import ordered_labels

log = logging.getLogger(__name__)


def new_recogniser(config: MovesConfig, abstracts: Sequence[LabelledAbstract]) -> Recogniser:
    """An untrained recogniser with the labels, and if it needs one the vocabulary, of these abstracts."""
    set_seed(config.seed)
    labels = ordered_labels(label for a in abstracts for row in accepted_labels(a) for label in row)
    names = {"id2label": dict(enumerate(labels)), "label2id": {label: index for index, label in enumerate(labels)}}
    model, tokenizer = _pretrained(config, names) if config.backbone else _recurrent(config, names, abstracts)
    model.config.move_max_length, model.config.move_temperature = config.max_length, 1.0
    model.config.sciread = config_entry("moves", "neural", FORMAT_VERSION, {"architecture": config.architecture})
    if config.dropout is not None:
        for module in model.modules():
            if isinstance(module, nn.Dropout):
                module.p = config.dropout
    if config.frozen_layers is not None:
        _freeze(backbone_of(model), config.frozen_layers)
    return Recogniser(model, tokenizer)


def backbone_of(model: Any) -> Any:
    """The pretrained part of a model."""
    return model.encoder if isinstance(model, AbstractEncoder) else model.base_model


def _recurrent(config: MovesConfig, names: dict[str, Any], abstracts: Sequence[LabelledAbstract]) -> tuple[Any, Any]:
    settings = config.recurrent or RecurrentSettings()
    sentences = (sentence for abstract in abstracts for sentence in abstract.sentences)
    tokenizer = word_tokenizer(sentences, settings.vocabulary_size, settings.min_count)
    sizes = settings.model_dump(exclude={"vocabulary_size", "min_count", "word_vectors"})
    model = MODEL_CLASSES[config.architecture](RecurrentConfig(vocab_size=len(tokenizer), **sizes, **names))
    if config.dropout is not None:
        model.config.dropout = config.dropout
    if settings.word_vectors:
        vectors = read_word_vectors(settings.word_vectors, tokenizer.get_vocab(), settings.embedding_size)
        log.info("Found vectors for %d of %d words", len(vectors), len(tokenizer))
        for index, vector in vectors.items():
            model.embeddings.weight.data[index] = torch.from_numpy(vector)
    return model, tokenizer


def _pretrained(config: MovesConfig, names: dict[str, Any]) -> tuple[Any, Any]:
    source, whole = str(config.backbone), config.architecture == "encoder"
    revision = revision_of(source)
    try:
        if whole:
            model = AutoModel.from_pretrained(source, revision=revision, dtype=torch.float32, **SAFELY)
        else:
            model = AutoModelForSequenceClassification.from_pretrained(
                source, revision=revision, dtype=torch.float32, ignore_mismatched_sizes=True, **names, **SAFELY
            )
        tokenizer = AutoTokenizer.from_pretrained(source, revision=revision, trust_remote_code=False)
    except (OSError, ValueError) as error:
        raise InputError(source, f"cannot load this backbone: {str(error).strip().splitlines()[0]}") from error
    if None in (tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.pad_token_id):
        raise InputError(source, "the backbone must be an encoder like BERT, with CLS, SEP and padding tokens")
    most = min(tokenizer.model_max_length, getattr(model.config, "max_position_embeddings", config.max_length))
    if config.max_length > most:
        raise InputError(source, f"the backbone reads at most {most} tokens, but max_length is {config.max_length}")
    model.config.pad_token_id = tokenizer.pad_token_id
    return _around(model, names) if whole else model, tokenizer


def _around(backbone: Any, names: dict[str, Any]) -> AbstractEncoder:
    described = {name: value for name, value in backbone.config.to_dict().items() if not name.startswith("_")}
    model = AbstractEncoder(AbstractEncoderConfig(encoder=described, pad_token_id=described["pad_token_id"], **names))
    pretrained = backbone.state_dict()
    model.encoder.load_state_dict({name: pretrained[name] for name in model.encoder.state_dict()})
    return model


def _freeze(backbone: Any, count: int) -> None:
    """Keep the embeddings and the lowest layers as they are, which spares their backward pass."""
    layers = next(module for module in backbone.modules() if isinstance(module, nn.ModuleList))
    if count > len(layers):
        raise SciReadError(f"frozen_layers is {count}, but the backbone has {len(layers)} layers")
    for part in [backbone.embeddings, *layers[:count]]:
        part.requires_grad_(False)
