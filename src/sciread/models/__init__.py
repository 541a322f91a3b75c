"""What the recognisers' and the readers' training share: configs, resumable runs, cards and uploads."""
