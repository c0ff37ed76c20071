"""The conformance suite: where an implementation of the AUC is wrong, and why."""
