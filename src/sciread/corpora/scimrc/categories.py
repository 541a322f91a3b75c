"""SciMRC's 28 question categories, and the names that its release gives them."""

_RELEASE_NAMES = {
    "Methods": "论文方法相关",
    "Experimental results": "论文实验结果相关",
    "Dataset/code": "数据集代码相关",
    "Experimental settings": "论文实验设置相关",
    "Model architecture": "论文模型架构等相关",
    "Experimental analysis": "论文实验分析相关",
    "Related work": "相关工作",
    "Background": "背景知识相关",
    "Baseline": "Baseline相关",
    "Motivation": "本文的动机相关",
    "Contribution": "本文的贡献",
    "Innovation point": "论文创新点相关",
    "Future work": "未来工作相关",
    "Research field": "研究领域",
    "Research background": "研究背景",
    "Evaluation Metric": "评价指标",
    "Insufficiency of previous work": "先前工作的不足",
    "Experimental conditions": "论文实验条件要求",
    "Assumption": "论文的假设相关",
    "Model transferability": "模型迁移性相关",
    "Limitations": "本文的局限",
    "Innovation": "模型创新性相关",
    "Thesis Outline": "论文大纲",
    "Landing Application": "实际落地应用",
    "Case Study": "casestudy相关",
    "Publication Details": "论文发表详情相关",
    "Complexity": "模型复杂度相关",
    "Whether to propose a new task": "是否提出新任务",
}
CATEGORIES = tuple(_RELEASE_NAMES)


def _fold(value: object) -> str:
    return "".join(str(value).casefold().split()).removesuffix(".0")


_SPELLINGS = {
    _fold(spelling): name
    for number, (name, release) in enumerate(_RELEASE_NAMES.items(), 1)
    for spelling in (name, release, number, f"{number}{name}")
} | {"先前工作不足": "Insufficiency of previous work", "论文实验条件相关": "Experimental conditions"}


def category_name(value: object) -> str | None:
    """Return the English name of a category given by its number or either name, or None if it is unknown."""
    return _SPELLINGS.get(_fold(value))


def release_name(category: str) -> str:
    return _RELEASE_NAMES.get(category, category)
