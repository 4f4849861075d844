"""What came in, and what a person decided. Every output is derived from these."""
