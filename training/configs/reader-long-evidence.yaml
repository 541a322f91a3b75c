# The long-input reader on a CPU: as many tokens as the paper's LED reads, best evidence first.
# A release and the grid by experience train this.
task: reading
dataset: bundle/datasets/scimrc
backbone: google/flan-t5-small
architecture:
  dropout_rate: 0.0  # slow on a CPU, and no help in so short a run
  dense_act_fn: gelu_pytorch_tanh  # the backbone's own function, in one step: twice as fast on a CPU
local_radius: 127
context: evidence
max_input_tokens: 2048
max_answer_tokens: 48
max_scored: 200
trainer:
  learning_rate: 2.0e-4
  warmup_steps: 0.1
  num_train_epochs: 1
  per_device_train_batch_size: 1
  gradient_accumulation_steps: 2
  logging_steps: 10
  save_steps: 20
