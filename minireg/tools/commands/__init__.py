"""The commands: their arguments, and a `run` for each."""
