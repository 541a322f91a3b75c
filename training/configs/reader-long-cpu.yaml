# reader-long, cut down to an hour on one core: few questions, and a paper's first 4,096 tokens. See compare_contexts.py.
task: reading
dataset: bundle/datasets/scimrc
backbone: google/flan-t5-small
architecture:
  dropout_rate: 0.0
  dense_act_fn: gelu_pytorch_tanh  # the backbone's own function, in one step: twice as fast on a CPU
local_radius: 127
max_input_tokens: 4096
max_answer_tokens: 48
max_train: 160
max_scored: 200
trainer:
  learning_rate: 2.0e-4
  warmup_steps: 0.1
  num_train_epochs: 1
  per_device_train_batch_size: 1
  gradient_accumulation_steps: 2
  logging_steps: 10
  save_steps: 20
