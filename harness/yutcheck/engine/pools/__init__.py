"""Where tasks run: worker processes, a Dask cluster, or the caller's thread."""
