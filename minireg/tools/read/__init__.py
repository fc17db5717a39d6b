"""`minireg read`: the walkthrough, for a terminal or as a notebook."""
