"""`python -m aucref_cli`, for where the `aucref` script is not on the path."""

from aucref_cli.main import main

main()
