"""Builds the data set, then trains, evaluates and exports the model."""
