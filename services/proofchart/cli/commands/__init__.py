"""One module for each command in `main.COMMANDS`, holding the click command of the same name."""
