# What `sciread release` makes by default: small models that two cores train in under an hour.
# The recognisers train as in Exp1, but the encoder for one of its two passes.
# For the papers' settings, pass `--config release-paper`.
rcmr:
  selection: strict
  segmenter: default
models:
  moves-bert: moves-bert-small
  moves-msmbert: moves-msmbert-small
  moves-bilstm: moves-bilstm-small
  moves-hsln: moves-hsln-small
  moves-encoder: {config: moves-encoder-small, set: {step_limit: 300}}
  reader-t5: {config: reader-t5-evidence, set: {mix: auto, max_train: 400}}
  reader-long: {config: reader-long-evidence, set: {max_train: 160}}
