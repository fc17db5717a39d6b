"""Parts II and III of the walkthrough, one topic a file. Read them in this order.

line  standard_errors  testing  ridge  weights  bias  groups  bootstrap  absolute_error
min_max  lasso  step_size  minibatch  refinement  rotations
"""
