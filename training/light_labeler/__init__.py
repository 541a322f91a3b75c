"""How the packaged move labeller is trained."""
