"""Four ways to one number. They share no sort, tie grouping or helper, so agreement is evidence."""
