"""`minireg fit`: a table becomes a model, and that becomes a report, a page or code."""
