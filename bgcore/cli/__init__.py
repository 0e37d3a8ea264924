"""The `bgcore` command, one file for each subcommand. Its flags are public; this code is not."""
