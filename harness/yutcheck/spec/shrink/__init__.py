"""Making a failing input smaller by its structure, wherever it came from. Each edit is a wish, which is then fitted."""
