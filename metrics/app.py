"""A metric's Space. `sciread release` copies this file into each metric's folder."""

import html
import inspect
import json
import warnings
from pathlib import Path
from typing import Any

import evaluate
import gradio as gr
import huggingface_hub

HERE = Path(__file__).resolve().parent
CARD = huggingface_hub.RepoCard.load(HERE / "README.md")
SCRIPT = HERE / f"{CARD.data.get('title')}.py"
MAX_CHARACTERS = 2_000_000


def compute(arguments: str) -> dict[str, Any]:
    """Score a JSON object of the arguments of `compute`."""
    try:
        given = _parsed(arguments or "")
        # The queue runs one call at a time, so the warnings are this visitor's. Nor do visitors share a metric.
        metric = evaluate.load(str(SCRIPT), keep_in_memory=True)
        allowed = list(inspect.signature(metric._compute).parameters)
        if unknown := [name for name in given if name not in allowed]:
            raise ValueError(f"There is no argument {unknown[0]!r:.40}. The arguments are {', '.join(allowed)}.")
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("ignore")
            warnings.simplefilter("always", UserWarning)
            scores = metric.compute(**given)
    except ValueError as error:
        raise gr.Error(html.escape(str(error)[:300], quote=False), print_exception=False) from error
    return ({"warnings": [str(warning.message) for warning in caught]} if caught else {}) | scores


def _parsed(arguments: str) -> dict[str, Any]:
    if len(arguments) > MAX_CHARACTERS:
        raise ValueError(f"This page takes at most {MAX_CHARACTERS:,} characters; use evaluate.load for more.")
    try:
        given = json.loads(arguments if arguments.strip() else "{}")
        json.dumps(given, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise ValueError(
            f"This is not JSON: see line {error.lineno}, column {error.colno}. "
            "Put text in double quotation marks, and commas between items."
        ) from None
    except (ValueError, RecursionError):
        raise ValueError("The JSON is nested too deeply, or has a broken character or number.") from None
    if not isinstance(given, dict) or not all(
        isinstance(given.get(name), list) for name in ("predictions", "references")
    ):
        raise ValueError("Give a JSON object with a list of predictions and a list of references.")
    if not given["predictions"]:
        raise ValueError("The list of predictions is empty.")
    return given


demo = gr.Interface(
    compute,
    gr.Code((HERE / "example.json").read_text(encoding="utf-8"), language="json", label="Arguments", wrap_lines=True),
    gr.JSON(label="Scores"),
    title=SCRIPT.stem,
    article=CARD.text,
    api_name="compute",
    submit_btn="Score",
    clear_btn=None,
    flagging_mode="never",
    analytics_enabled=False,
)

if __name__ == "__main__":
    font = [gr.themes.LocalFont("IBM Plex Sans", weights=(400, 700)), "sans-serif"]
    theme = gr.themes.Base(primary_hue="blue", neutral_hue="slate", font=font)
    # Unless told not to, Gradio asks for its own page and gives up after three seconds, too few on a busy machine.
    demo.queue(max_size=20).launch(theme=theme, footer_links=["api"], _frontend=False)
