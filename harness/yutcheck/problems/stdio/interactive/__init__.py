"""Interactive problems, in which a subject plays a game against an interactor."""
