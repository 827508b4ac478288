"""In a worker: the programs that a problem is made of. Their failure is never a subject's verdict."""
