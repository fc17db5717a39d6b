"""For `quiz`: problems on each topic, and the marking of answers."""
