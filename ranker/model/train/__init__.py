"""Makes the tables in model/. See model/README.md."""
