"""The 67 features of Kutzner et al. 2019, in the order of their Table 1.

The paper calls a stroke a segment, and averages what it measures on segments over the sample.
"""
