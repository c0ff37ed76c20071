"""What must hold of any AUC: laws, Hypothesis strategies, and every small arrangement."""
