"""The spec of an input: parse it, and draw, read, count and shrink its inputs. It knows no program and no engine."""
