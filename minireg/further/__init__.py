"""Part II of the walkthrough: what exams add. Read the lessons in this order.

line  standard_errors  testing  bias  in_brief  ridge  lasso  weights  minibatch
"""
