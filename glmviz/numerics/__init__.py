"""General numerical methods. They take arrays, and know nothing of models."""
