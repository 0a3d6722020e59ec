"""One module for each subcommand, with `run(arguments)`. Each is imported only to run it."""
