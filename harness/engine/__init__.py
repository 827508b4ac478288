"""The one search that every command drives. It knows no problem.

problem         where inputs come from, what is right, and how a failure is made smaller and explained
input           a small value that stands for one input; the problem decides what it is
case            an input as subjects take it: its text, and whatever the oracle expects
subject         anything that gives an output for a case
oracle          the problem's part in a worker: it makes the case, and rules on the outputs
trial           one input put to some subjects; each gets an outcome
history         the outcomes of one subject, and its first failure
counterexample  the input that a report shows: a failure that was run again, shrunk and explained

The loop is `Search.run`: inputs go to the workers in batches, trials come back in order, and a subject that fails
leaves. `finding.py` turns its history into a row of the report. `Run` holds the pool, the builds and the report.
"""
