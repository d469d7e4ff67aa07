"""Compiled loops over flat buffers. They trust their callers in `solvers` to validate."""
