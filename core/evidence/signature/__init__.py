"""Signatures: from aligned differences to ratios, outcomes and explanations."""
