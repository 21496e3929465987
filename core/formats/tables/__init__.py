"""Pen data in rows and columns: delimited text and workbooks."""
