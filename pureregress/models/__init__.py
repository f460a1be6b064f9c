"""The models: what users fit, predict with and score."""
