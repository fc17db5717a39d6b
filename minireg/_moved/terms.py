from ._engine.terms import times
from .features import count_monomials, monomials, product, term_name
