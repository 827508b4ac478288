"""Draft a spec from sample inputs: `search` finds a `guess` at their layout, and `text` writes it out."""
