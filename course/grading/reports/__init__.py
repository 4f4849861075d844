"""The tables and pages that are made from the results."""
