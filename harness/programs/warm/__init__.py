"""Running Python and JVM programs in a runtime that is already up."""
