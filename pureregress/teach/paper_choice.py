"""Choose the exercises of numbered papers, with different numbers and about equal work."""

from __future__ import annotations

import re
import secrets
from collections.abc import Iterable
from functools import partial
from statistics import median_low
from typing import Callable

from .. import limits
from ..errors import PureRegressError
from ..progress import note, progress
from ..scalars.argument_checks import whole
from ..scalars.number_types import sequence
from ..scalars.seeded_random import Random
from .exercises import Exercise
from .topics import EXERCISES
from .worksheets import Worksheet

SEEDS = 10**15  # Too many for a student to try them all.
CHOICE = 3  # Exercises drawn for each that is set, so that the easy and the hard can be left out.
MAX_REPEATS = 200  # Repeats in a row, after which a topic is taken to have no more exercises.


def worksheet(
    topics: Iterable[Callable[..., Exercise] | str], variants: int = 30, seed: int | None = None
) -> Worksheet:
    """Make a worksheet, with different numbers for each student. No exercise is set twice.

    Args:
        topics: The topic of each question. It is a name such as "lu", a name and a size such as
            "det:4", or a function that makes an exercise from the keyword `seed`.
        variants: The number of papers.
        seed: The same topics, number of variants and seed always give the same papers. Whoever
            knows it can make the key. By default one is drawn at random, and is reported on
            standard error, in the key, and as the worksheet's `seed`.

    Returns:
        The worksheet, which prints as its papers. Its `key()` has the answers.

    Raises:
        PureRegressError: If a topic has too few different exercises for so many papers.

    >>> sheet = worksheet(["lu", "det"], variants=3, seed=1)
    >>> [len(paper) for paper in sheet.papers]
    [2, 2, 2]
    """
    makers = list(map(exercise_maker, sequence(topics, "topics")))
    if not makers:
        raise PureRegressError("a worksheet needs at least one topic")
    variants = whole(variants, "variants", 1)
    limits.enforce("MAX_VARIANTS", variants, "variants")
    if seed is None:
        seed = secrets.randbelow(SEEDS)
        note(f"the seed is {seed}. Keep it: the key and the marks need it, and no paper shows it")
    random = Random(seed)
    taken = set[str]()
    columns = []
    for k, make in enumerate(makers, 1):
        progress.text = f"drawing question {k} of {len(makers)}"
        pool = _pool(make, CHOICE * variants, random, taken)
        if len(pool) < variants:
            raise PureRegressError(
                f"topic {k} gave only {len(pool)} different exercises for {variants} variants: "
                "ask for fewer, or for a larger size"
            )
        columns.append(_typical(pool, variants))
        random.shuffle(columns[-1])
        taken.update(map(repr, columns[-1]))
    return Worksheet(list(map(list, zip(*columns))), seed)


def exercise_maker(topic: Callable[..., Exercise] | str) -> Callable[..., Exercise]:
    """Return the function that makes this topic's exercises from the keyword `seed`."""
    if callable(topic):
        return topic
    name, colon, size = topic.partition(":") if isinstance(topic, str) else ("", "", "")
    if name not in EXERCISES:
        raise PureRegressError(
            f"a topic must be a function such as teach.lu_exercise, or one of "
            f"{', '.join(EXERCISES)}, not {repr(topic)[:40]}"
        )
    if colon and not re.fullmatch("[0-9]{1,9}", size):
        raise PureRegressError(f"the size in {topic[:40]!r} must be a whole number, as in {name}:4")
    return partial(EXERCISES[name], int(size)) if colon else EXERCISES[name]


def _pool(
    make: Callable[..., Exercise], size: int, random: Random, taken: set[str]
) -> list[Exercise]:
    """Up to `size` different exercises that have not been set."""
    pool = dict[str, Exercise]()
    repeats = 0
    while len(pool) < size and repeats < MAX_REPEATS:
        exercise = make(seed=random.below(1 << 32))
        if not isinstance(exercise, Exercise):
            raise PureRegressError(f"a topic must make an exercise, not {type(exercise).__name__}")
        question = repr(exercise)
        if question in pool or question in taken:
            repeats += 1
        else:
            pool[question] = exercise
            repeats = 0
    return list(pool.values())


def _typical(pool: list[Exercise], count: int) -> list[Exercise]:
    """The exercises nearest the median number of row operations, and then the median length."""
    work = {e: (len(e.solution.steps), len(repr(e.solution))) for e in pool}
    steps, length = median_low(work.values())
    return sorted(pool, key=lambda e: (abs(work[e][0] - steps), abs(work[e][1] - length)))[:count]
