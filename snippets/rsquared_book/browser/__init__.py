"""Python in the reader's browser: what is published for it, and what it may run."""
