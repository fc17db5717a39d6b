"""The kinds of problem. Each takes a random generator and an empty Question, and fills it in."""

from collections.abc import Iterator, Sequence
from random import Random

from . import beyond, interpreting, modelling, solving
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
    "normal": (solving.normal, "6. The normal equations"),
    "singular": (solving.singular, "6. The normal equations"),
    "z-score": (modelling.z_score, "7. Scaling"),
    "degree": (modelling.degree, "8. Choosing the degree"),
    "overfitting": (modelling.overfitting, "8. Choosing the degree"),
    "line": (beyond.from_means, "10. The line from the means"),
    "leverage": (beyond.leverage, "11. Projection and the hat matrix"),
    "noise": (beyond.noise, "12. Noise and likelihood"),
    "errors": (beyond.standard_error, "13. Standard errors"),
    "units": (interpreting.units, "13. Standard errors"),
    "t-test": (interpreting.t_test, "14. Testing"),
    "anova": (interpreting.anova, "14. Testing"),
    "f-test": (interpreting.f_test, "14. Testing"),
    "omitted": (interpreting.omitted, "15. Reading a model"),
    "logs": (interpreting.logs, "15. Reading a model"),
    "dummies": (beyond.dummies, "16. Dummy variables and interactions"),
    "interaction": (interpreting.interaction, "16. Dummy variables and interactions"),
    "collinearity": (beyond.collinearity, "17. Diagnosis"),
    "weights": (beyond.weights, "18. Weights"),
    "bias": (beyond.bias, "19. Bias, variance and resampling"),
    "ridge": (solving.ridge, "20. Ridge and the lasso"),
    "lasso": (beyond.lasso, "20. Ridge and the lasso"),
    "alpha": (solving.diverge, "21. The largest step"),
    "minibatch": (beyond.minibatch, "22. Minibatch descent"),
}


def part(topic: str) -> int:
    """The part of the walkthrough that teaches it."""
    return 1 if int(TOPICS[topic][1].partition(".")[0]) <= 9 else 2


def questions(seed: int, topics: Sequence[str], markdown: bool = False) -> Iterator[Question]:
    """Without end, and every topic once before any comes again."""
    rng, sizes = Random(seed), Random(seed)
    while True:
        for topic in rng.sample(topics, len(topics)):
            inputs = 1 if sizes.random() < 0.65 else 2
            while True:
                question = Question(topic, markdown, inputs)
                TOPICS[topic][0](rng, question)
                if question.is_telling():
                    yield question
                    break
