"""The kinds of problem. Each takes a random generator and an empty Question, and fills it in.

One that draws awkward numbers just leaves the question with no answer, and is called again.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from . import interpreting, modelling, solving, uncertainty
from .question import Question

# Each section of walkthrough.md, and what makes its problems. A topic has its function's name.
SECTIONS = {
    "1. Matrices": [modelling.shapes],
    "2. Feature maps": [modelling.design, modelling.count, modelling.fourier, modelling.linear],
    "3. The cost": [solving.cost, solving.scores],
    "4. Gradient descent": [solving.gradient, solving.step],
    "6. The normal equations": [solving.normal, solving.singular],
    "7. Scaling": [modelling.z_score],
    "8. Choosing the degree": [modelling.degree, modelling.overfitting],
    "10. The line from the means": [solving.line],
    "11. Projection and the hat matrix": [uncertainty.leverage],
    "12. Noise and likelihood": [uncertainty.noise],
    "13. Standard errors": [uncertainty.errors, interpreting.units],
    "14. Testing": [interpreting.t_test, interpreting.anova, interpreting.f_test],
    "15. Reading a model": [interpreting.omitted, interpreting.logs],
    "16. Dummy variables and interactions": [interpreting.dummies, interpreting.interaction],
    "17. Diagnosis": [uncertainty.collinearity],
    "18. Weights": [solving.weights],
    "19. Bias, variance and resampling": [uncertainty.bias],
    "20. Ridge": [solving.ridge],
    "21. The lasso, and choosing a penalty": [solving.lasso],
    "22. The largest step": [solving.alpha],
    "23. Minibatch descent": [solving.minibatch],
}
LAST_OF_PART_ONE = 9
ONE_INPUT = 0.65  # the share of problems that have one input, which is quicker by hand than two


class Topic(NamedTuple):
    make: Callable[[Random, Question], None]
    section: str


TOPICS = {
    make.__name__.replace("_", "-"): Topic(make, section)
    for section, makers in SECTIONS.items()
    for make in makers
}


def part(topic: str) -> int:
    """The part of the walkthrough that teaches it."""
    return 1 if int(TOPICS[topic].section.partition(".")[0]) <= LAST_OF_PART_ONE else 2


def questions(seed: int, topics: Sequence[str], markdown: bool = False) -> Iterator[Question]:
    """Without end, and every topic once before any comes again."""
    rng, sizes = Random(seed), Random(seed)
    while True:
        for topic in rng.sample(topics, len(topics)):
            inputs = 1 if sizes.random() < ONE_INPUT else 2
            while True:
                question = Question(topic, markdown, inputs)
                TOPICS[topic].make(rng, question)
                if question.settle():
                    yield question
                    break
