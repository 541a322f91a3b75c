"""A reference question for each of SciMRC's 28 categories. They are model-written for sciread, not the paper's own."""

import re

REFERENCE_QUESTIONS = {
    "Methods": "What method do the authors use?",
    "Experimental results": "What are the main results?",
    "Dataset/code": "Which data do they use?",
    "Experimental settings": "Which settings and hyperparameters do the experiments use?",
    "Model architecture": "What parts is the model made of?",
    "Experimental analysis": "Which component matters most for the results?",
    "Related work": "Which earlier work does this paper build on?",
    "Background": "What does a reader need to know to follow this paper?",
    "Baseline": "Which baselines do they compare with?",
    "Motivation": "What problem does the paper try to solve?",
    "Contribution": "What are the paper's contributions?",
    "Innovation point": "What is new in this work?",
    "Future work": "What do the authors plan for future work?",
    "Research field": "Which field of research does the paper belong to?",
    "Research background": "How was this problem handled before?",
    "Evaluation Metric": "Which metrics are used for evaluation?",
    "Insufficiency of previous work": "Where do earlier approaches fall short?",
    "Experimental conditions": "What equipment and how much time do the experiments need?",
    "Assumption": "What does the approach assume?",
    "Model transferability": "Does the approach carry over to other tasks or domains?",
    "Limitations": "What are the limitations of this work?",
    "Innovation": "How does the model differ from existing models?",
    "Thesis Outline": "How is the paper organised?",
    "Landing Application": "How could this work be used in practice?",
    "Case Study": "Which example do the authors examine in detail?",
    "Publication Details": "Where and when was the paper published?",
    "Complexity": "How large is the model, and how costly is it to run?",
    "Whether to propose a new task": "Does the paper propose a new task?",
}
# What a student starts from for each facet of a brief, in FacetSum's names and in ACLSum's.
FACET_CATEGORIES = {
    **dict.fromkeys(("purpose", "challenge"), "Motivation"),
    **dict.fromkeys(("method", "approach"), "Methods"),
    **dict.fromkeys(("findings", "outcome"), "Experimental results"),
    "value": "Contribution",
}
# The first that matches decides, so the narrow categories come before the broad ones.
_CUES = {
    "Future work": r"future work|plan to",
    "Whether to propose a new task": r"new task",
    "Complexity": r"complexity|run-?time|computational|memory (use|cost)|how fast|training time|speed|scal(es|ab)",
    "Experimental conditions": r"\bgpus?\b|hardware",
    "Limitations": r"limitation|drawback|failure|\bfails?\b",
    "Assumption": r"assum|hypothes",
    "Model transferability": r"generali[sz]|transfer|other (tasks|domains|languages|datasets)",
    "Innovation point": r"novel",
    "Contribution": r"contribution",
    "Baseline": r"baseline|compar(e|ed|ison|ing)\b",
    "Evaluation Metric": r"metric|how .{0,40}(measured|evaluated)",
    "Related work": r"(related|prior|previous|existing) work|et al|\bcit(e|ation)",
    "Experimental settings": r"hyper-?parameter|learning rate|batch|epoch|\btun(e|ed|ing)\b|initiali[sz]|set-?up",
    "Dataset/code": r"data ?set|corpus|corpora|\bcode\b|(training|test) (data|set)",
    "Case Study": r"qualitative|case stud|(give|show|provide) .{0,20}examples?",
    "Experimental analysis": r"ablation|analy[sz]|what happens|(effect|impact) of|sensitiv",
    "Experimental results": r"result|\btable\b|accuracy|performance|score",
    "Model architecture": r"architecture|layer|encoder|decoder|module",
    "Motivation": r"motivat|intuition|\bwhy\b",
    "Landing Application": r"in practice|real-world|application",
}


def guess_category(question: str) -> str:
    """Guess a category from the question's words, for a person to check."""
    return next((category for category, cue in _CUES.items() if re.search(cue, question, re.I)), "Methods")
