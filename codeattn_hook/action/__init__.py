"""The GitHub Actions step. Its inputs and its event arrive through the environment."""
