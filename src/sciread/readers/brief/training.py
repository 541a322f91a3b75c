"""Training the abstractive brief on FacetSum or ACLSum, and scoring it beside two baselines."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from statistics import fmean, median_low
from typing import Any, Literal

from sciread.corpora.facets import FacetedPaper, load_faceted
from sciread.models.report import Report
from sciread.models.run import run_key
from sciread.readers.brief.abstractive import TASK, BriefModel, brief_input, facet_question
from sciread.readers.brief.baselines import lead_summary, quoted_summary
from sciread.readers.brief.extractive import brief_writer
from sciread.readers.seq2seq.card import usage
from sciread.readers.seq2seq.inputs import ModelInput
from sciread.readers.seq2seq.model import InputFormat
from sciread.readers.seq2seq.trainer import Seq2SeqConfig, fit
from sciread.runtime.keys import code_key, key_of
from sciread.runtime.progress import track
from sciread.scoring.rouge import rouge_l_scores
from sciread.scoring.samples import held_out_text, seeded_sample
from sciread.text.sentences import split_sentences

_SUMMARY = (
    "Summarises a scientific paper, one facet at a time ({facets}). It reads {parts}, up to {budget:,} tokens. It "
    "writes in its own words, and can state what the paper does not: check it. The `lead_` and `extractive_` "
    "scores are not the model's but two baselines': the paper's first sentences, and sciread's default brief."
)


class BriefConfig(Seq2SeqConfig):
    """`max_train` and `max_scored` count papers."""

    task: Literal["brief"]


def train(values: Mapping[str, Any], out: Path) -> Report | None:
    """Train the brief model that a config describes into `out`."""
    config = BriefConfig.parse(values)
    splits = load_faceted(config.dataset)
    content = {split: [key_of(item) for item in items] for split, items in splits.items()}
    key = run_key(config, [content, code_key(__name__)])
    papers = seeded_sample(splits["train"], config.max_train, config.seed)
    input_format = InputFormat(
        TASK,
        config.max_input_tokens,
        facets=list(dict.fromkeys(facet for item in papers for facet in item.summaries)),
        reads_abstract=any(item.paper.abstract for item in papers),
    )

    def examples(tokenizer: Any) -> Iterator[tuple[ModelInput, str]]:
        for item in track(papers, "Preparing papers"):
            for facet, summary in item.summaries.items():
                yield brief_input(tokenizer, input_format, item.paper, facet), summary

    def describe(folder: Path) -> Report:
        briefer = BriefModel.from_pretrained(folder)
        split = "test" if splits.get("test") else "validation"
        scored = seeded_sample(splits.get(split, []), config.max_scored)
        parts = f"{'the abstract, then ' if input_format.reads_abstract else ''}the conclusion and the introduction"
        scores = _score(briefer, papers, scored)
        return Report(
            name="Abstractive brief",
            summary=_SUMMARY.format(
                facets=", ".join(input_format.facets), parts=parts, budget=input_format.max_input_tokens
            ),
            usage=usage(input_format, briefer.model.model.config.model_type, facet_question(input_format.facets[0])),
            task="summarization",
            dataset=" and ".join(sorted({item.corpus for item in papers})),
            trained_on=f"{len(papers):,} papers",
            tested_on=held_out_text(split, len(scored), len(splits.get(split, [])), "papers"),
            split=split,
            scores=_mean(scores, "rouge_l_") | scores,
            baseline="first sentences",
            baseline_scores=_mean(scores, "lead_rouge_l_"),
            base_model=config.base_model,
        )

    return fit(config, input_format, examples, out, key, describe)


def _mean(scores: dict[str, float], prefix: str) -> dict[str, float]:
    """One system's Rouge-L over all facets, if any was scored."""
    facets = [score for name, score in scores.items() if name.startswith(prefix)]
    return {"rouge_l": fmean(facets)} if facets else {}


def _score(briefer: BriefModel, training: list[FacetedPaper], scored: list[FacetedPaper]) -> dict[str, float]:
    """Rouge-L for each facet. The lead takes as many sentences as the facet's median training summary has."""
    scores, default_brief = {}, brief_writer()
    extracted = {id(item): default_brief(item.paper) for item in scored}
    for facet in briefer.model.input_format.facets:
        items = [item for item in scored if facet in item.summaries]
        if not items:
            continue
        size = median_low(len(split_sentences(item.summaries[facet])) for item in training if facet in item.summaries)
        systems = {
            "rouge_l": briefer.summarise([(item.paper, facet) for item in items]),
            "lead_rouge_l": [lead_summary(item.paper, size) for item in items],
            "extractive_rouge_l": [quoted_summary(extracted[id(item)], facet) for item in items],
        }
        for name, texts in systems.items():
            scores[f"{name}_{facet}"] = fmean(rouge_l_scores(texts, [item.summaries[facet] for item in items]))
    return scores
