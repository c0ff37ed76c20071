"""The `aucref` command."""
