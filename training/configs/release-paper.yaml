# A release with the papers' settings. It needs a GPU and the `paper` extra. With perspectives, T5 and LED are routed.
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
  reader-t5: {config: reader-t5, set: {mix: auto}}
  reader-led: {config: reader-led, set: {mix: auto}}
  reader-long: reader-long
