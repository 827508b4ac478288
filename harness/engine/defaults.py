"""Defaults that the command line, the API and the engine share. It imports nothing, so `--help` stays quick."""

CROSSCHECK_EXAMPLES = 200
# The suite, the published cases, and a few drawn inputs.
COMPARE_EXAMPLES = 150
CHECK_SECONDS = 10.0
DIAGNOSE_SECONDS = 20.0
GROWTH_SECONDS = 3.0
PROOF_SECONDS = 120.0
