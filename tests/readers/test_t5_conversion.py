import pytest
import torch
from transformers import ByT5Tokenizer, T5Config, T5ForConditionalGeneration

from sciread.readers.networks.t5_conversion import smooth

TEXT = "Barley yield rose by 4.1 kg in the plots that were given kelp."


def t5(feed_forward):
    torch.manual_seed(0)
    sizes = {"vocab_size": 384, "d_model": 32, "d_kv": 8, "d_ff": 32, "num_layers": 2, "num_heads": 4}
    return T5ForConditionalGeneration(
        T5Config(**sizes, feed_forward_proj=feed_forward, decoder_start_token_id=0)
    ).eval()


@torch.no_grad()
def run(network):
    return network(input_ids=torch.arange(3, 40)[None], labels=torch.arange(50, 60)[None])


@pytest.mark.parametrize(("feed_forward", "tied"), [("relu", True), ("gated-gelu", False)])
def test_smoothing_changes_no_output(feed_forward, tied):
    network = t5(feed_forward)
    if not tied:
        network.lm_head.weight = torch.nn.Parameter(torch.randn(384, 32))
    before = run(network)
    smooth(network, ByT5Tokenizer(), TEXT)
    after = run(network)
    torch.testing.assert_close(after.logits, before.logits, atol=1e-4, rtol=1e-4)
    # The adapter is trained on these states, with a decoder that is not smoothed.
    torch.testing.assert_close(after.encoder_last_hidden_state, before.encoder_last_hidden_state, atol=1e-4, rtol=1e-4)


def test_an_outlying_channel_is_brought_down():
    network, peaks = t5("gated-gelu"), []
    feed = network.encoder.block[0].layer[1].DenseReluDense
    feed.wi_1.weight.data[0] *= 1000
    feed.wo.weight.data[:, 0] /= 1000
    feed.wo.register_forward_pre_hook(lambda _, inputs: peaks.append(inputs[0].abs().amax((0, 1))))
    run(network)
    smooth(network, ByT5Tokenizer(), TEXT)
    run(network)
    before, after = (float(peak.max() / peak.median()) for peak in (peaks[0], peaks[-1]))
    assert before > 100 > 10 > after
