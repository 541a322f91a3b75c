"""A model's folder and card; loading, saving and pushing; what Trainer runs share."""
