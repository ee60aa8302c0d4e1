"""Score a language model on a data set of puzzles, with Inspect AI (pip install inspect-ai).

codebreaker puzzle --count 100 --level 2 --out puzzles.jsonl
inspect eval examples/inspect_task.py -T data=$PWD/puzzles.jsonl --model mockllm/model

Data sets of several levels can be joined into one file, and each level gets a score of its own.
"""
# mypy: disable-error-code="import-not-found, untyped-decorator"

import re

from inspect_ai import Task, task
from inspect_ai.dataset import FieldSpec, json_dataset
from inspect_ai.scorer import (
    CORRECT,
    INCORRECT,
    NOANSWER,
    Score,
    Scorer,
    Target,
    accuracy,
    grouped,
    scorer,
    stderr,
)
from inspect_ai.solver import TaskState, generate


@scorer(metrics=[grouped(accuracy(), "level", name_template="level {group_name}"), stderr()])
def last_guess() -> Scorer:
    """Score the reply's last "Guess: ..." line, ignoring Markdown and a remark in brackets."""

    async def score(state: TaskState, target: Target) -> Score:
        plain = re.sub(r"[*_`]", "", state.output.completion)
        if not (lines := re.findall(r"(?im)^[#> -]*guess:(.*)", plain)):
            return Score(value=NOANSWER)
        pegs = re.sub(r"[,.\[\]]", " ", lines[-1].partition("(")[0]).split()
        is_right = target.text.split() in (pegs, list("".join(pegs)))
        return Score(value=CORRECT if is_right else INCORRECT, answer=" ".join(pegs))

    return score


@task
def code_breaker(data: str) -> Task:
    fields = FieldSpec(input="prompt", target="answer", metadata=["level", "seed"])
    return Task(dataset=json_dataset(data, fields), solver=generate(), scorer=last_guess())
