"""The search for failing inputs, which every command uses. It is independent of the kind of problem.

problem   a record of small parts: inputs, an oracle, a shrinker, an explainer and a corpus
input     a small value that stands for one input; the problem decides what it is
case      an input as subjects take it: its text, or a function's arguments
subject   anything that gives an output for a case
oracle    the problem's part in a worker. It builds a trial for each input
trial     one input: it runs the subjects, and gives a ruling on each output
outcome   the summary of a ruling
history   the outcomes of one subject, and its first failure
evidence  what a verdict rests on
finding   what a report shows of a failure that was run again, shrunk and explained

The folders are the steps. `modes` feeds inputs to `search`, which has `pools` run `subjects` in batches. `findings`
turns each history into a verdict and a row.
"""
