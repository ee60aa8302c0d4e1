"""The routes, grouped as the API docs group them."""
