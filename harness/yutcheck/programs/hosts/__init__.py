"""Running programs in a host: an interpreter, a JVM or a linked program that is already up."""
