"""What small edits of a program show: how strong its tests are, which edit repairs it, and who errs alike."""
