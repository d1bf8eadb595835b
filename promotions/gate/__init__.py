"""What a promotion must show. Pure functions, with no Django."""
