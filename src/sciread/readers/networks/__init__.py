"""Public encoders with our small adapters on top, run in int8 on a CPU or by torch on a GPU."""
