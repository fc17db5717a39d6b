"""Part II of the walkthrough: what exams add. Read the lessons in this order.

line  standard_errors  bias  ridge  lasso  weights  minibatch
"""
