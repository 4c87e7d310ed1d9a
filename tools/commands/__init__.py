"""One module per `lexnorm` command, each with `add_arguments(parser)` and `run(args)`."""
