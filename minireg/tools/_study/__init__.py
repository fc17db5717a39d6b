"""For the student: working written out, problems, and the marking of answers."""
