# A release with the papers' settings. It needs a GPU, the `paper` extra, and questions that have perspectives.
rcmr:
  selection: strict
  segmenter: paper
  held_out: 0.0087  # about 2,500 each of the paper's 288,436 abstracts, for validation and for test
models:
  moves-bilstm: moves-bilstm
  moves-hsln: moves-hsln
  moves-bert: moves-bert
  moves-msmbert: moves-msmbert
  moves-encoder: moves-encoder
  reader-t5: {config: reader-t5, set: {mix: routed}}
  reader-led: {config: reader-led, set: {mix: routed}}
  reader-long: reader-long
