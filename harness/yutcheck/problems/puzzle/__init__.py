"""Everything about the dice-yut puzzle."""
