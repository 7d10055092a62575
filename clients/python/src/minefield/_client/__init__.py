"""The clients for a player and for a key, which have a method for each HTTP route."""
