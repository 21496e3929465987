"""ISO/IEC 19794-7 signature time series."""
