"""`diff`: which callables a change affects, how each differs, and which differences its tests intend."""
