"""Takes answers to the people who mark them, and brings their marks back."""
