"""From scores to likelihood ratios, outcomes and explanations."""
