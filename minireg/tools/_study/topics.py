"""The kinds of problem. Each takes a random generator and an empty Question, and fills it in."""

from collections.abc import Iterator, Sequence
from random import Random

from . import modelling, solving
from .question import Question

# A topic's name, how its problems are made, and the section of walkthrough.md that teaches it.
TOPICS = {
    "shapes": (modelling.shapes, "1. Matrices"),
    "design": (modelling.design, "2. Feature maps"),
    "count": (modelling.count, "2. Feature maps"),
    "fourier": (modelling.fourier, "2. Feature maps"),
    "linear": (modelling.linear, "2. Feature maps"),
    "cost": (solving.evaluate_cost, "3. The cost"),
    "scores": (solving.scores, "3. The cost"),
    "gradient": (solving.find_gradient, "4. Gradient descent"),
    "step": (solving.step, "4. Gradient descent"),
    "alpha": (solving.diverge, "4. Gradient descent"),
    "normal": (solving.normal, "6. The normal equations"),
    "singular": (solving.singular, "6. The normal equations"),
    "ridge": (solving.ridge, "7. Ridge"),
    "z-score": (modelling.z_score, "8. Scaling"),
    "degree": (modelling.degree, "11. Choosing the degree"),
    "overfitting": (modelling.overfitting, "11. Choosing the degree"),
}


def questions(seed: int, topics: Sequence[str], markdown: bool = False) -> Iterator[Question]:
    """Without end, and every topic once before any comes again."""
    rng = Random(seed)
    while True:
        for topic in rng.sample(topics, len(topics)):
            while True:
                question = Question(topic, markdown)
                TOPICS[topic][0](rng, question)
                if question.is_telling():
                    yield question
                    break
