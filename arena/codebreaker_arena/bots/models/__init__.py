"""Asking a language model: the prompt, the provider, and the guess in a reply."""
