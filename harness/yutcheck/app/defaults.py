"""Defaults that the command line and the API share. It imports nothing, so `--help` stays quick."""

# Half of the inputs are drawn, and the other half has room for the whole suite and the published cases.
EXAMPLES = 250
CHECK_SECONDS = 10.0
MUTANT_SECONDS = 15.0
LARGE_SECONDS = 8.0
SHRINK_SECONDS = 10.0
DIAGNOSE_SECONDS = 20.0
GROWTH_SECONDS = 3.0
PROOF_SECONDS = 120.0
# For functions: CrossHair's share of a search, the time for a proof, and Hypothesis's before that.
GUIDED_SHARE = 0.25
FUNCTION_PROOF_SECONDS = 20.0
SECONDS_BEFORE_A_PROOF = 2.0
# For `diff`: the time to shrink the call of one group.
GROUP_SHRINK_SECONDS = 1.0
