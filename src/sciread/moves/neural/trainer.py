"""Transformers' Trainer, with the recognisers' loss, batch order and second learning rate."""

from functools import partial
from typing import Any

from torch import Tensor
from transformers import Trainer

from sciread.moves.neural.batches import collate
from sciread.moves.neural.building import backbone_of
from sciread.moves.neural.layers import IMPOSSIBLE
from sciread.moves.neural.modeling_recurrent import HSLN
from sciread.moves.neural.sampling import LengthGroupedSampler, TrainingExamples


class MoveTrainer(Trainer):
    def __init__(self, model: Any, args: Any, examples: TrainingExamples, head_learning_rate: float | None) -> None:
        padder = partial(collate, pad_token_id=model.config.pad_token_id)
        super().__init__(model=model, args=args, train_dataset=examples, data_collator=padder)
        self._head_learning_rate = head_learning_rate
        self.model_accepts_loss_kwargs = False  # our loss is a mean, which Trainer must scale when it accumulates

    def compute_loss(self, model: Any, inputs: dict[str, Tensor], *unused: Any, **also_unused: Any) -> Tensor:
        if isinstance(self.model, HSLN):
            return model(**inputs).loss
        accepted = inputs.pop("accepted")
        return accepted_loss(model(**inputs).logits, accepted)

    def create_optimizer(self, *args: Any, **kwargs: Any) -> Any:
        """New layers learn faster than pretrained ones, which matters in a short run."""
        is_new, optimizer = self.optimizer is None, super().create_optimizer(*args, **kwargs)
        if is_new and self._head_learning_rate:
            pretrained = set(backbone_of(self.model).parameters())
            for group in list(optimizer.param_groups):
                head = [weights for weights in group["params"] if weights not in pretrained]
                group["params"] = [weights for weights in group["params"] if weights in pretrained]
                optimizer.add_param_group(group | {"params": head, "lr": self._head_learning_rate})
        return optimizer

    def _get_train_sampler(self, train_dataset: Any = None) -> LengthGroupedSampler:
        return LengthGroupedSampler(self.train_dataset.lengths(), self.args.train_batch_size, self.args.seed)


def accepted_loss(logits: Tensor, accepted: Tensor) -> Tensor:
    """Cross-entropy where any accepted label is right. A row that accepts none is padding."""
    scores = logits.float().log_softmax(-1).masked_fill(~accepted, IMPOSSIBLE).logsumexp(-1)
    return -scores[accepted.any(-1)].mean()
