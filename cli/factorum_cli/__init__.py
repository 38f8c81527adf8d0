"""The `factorum` program and its subcommands."""
