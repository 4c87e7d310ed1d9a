"""The `lexnorm` command and the benchmarks."""
