"""Input specs: parse one, and draw, read, count and shrink its inputs. Independent of programs and the engine."""
