"""Many questioned writings at once: which are copies, and which are alike enough for one hand."""
