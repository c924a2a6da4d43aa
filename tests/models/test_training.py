import pytest
import torch

from glotforge.config.ner import NerExperiment
from glotforge.models import device
from glotforge.models.training import fine_tune
from glotforge.util.errors import ModelError

# 20 examples in batches of 4 for 3 epochs: 15 steps, validated and saved after 5 and 10.
EXPERIMENT = NerExperiment(
    task="ner", architecture="token-classifier", encoder="x", data=("gold",), batch_size=4, learning_rate=0.01
)


class Encoder(torch.nn.Sequential):
    def get_input_embeddings(self):
        return self[0]


def train(checkpoint, stop_after=None):
    """The weights, the curve, and the type of each step's output."""
    torch.manual_seed(0)
    encoder = Encoder(torch.nn.Embedding(20, 8), torch.nn.Linear(8, 8), torch.nn.Dropout(0.3))
    model = torch.nn.Sequential(encoder, torch.nn.Linear(8, 1))
    steps = []

    def loss_of(batch):
        if len(steps) == stop_after:
            raise KeyboardInterrupt
        output = model(torch.tensor(batch))
        steps.append(output.dtype)
        return (output.float().squeeze(1) - torch.tensor(batch) % 2).square().mean()

    def validate():  # Wanders, so that the best weights are not simply the last.
        return -model(torch.tensor([3])).abs().item()

    options = {"length_of": abs, "loss_of": loss_of, "validate": validate, "checkpoint": checkpoint}
    curve = fine_tune(model, encoder, list(range(20)), experiment=EXPERIMENT, seed=1, **options)
    return [weight.tolist() for weight in model.parameters()], curve, steps


@pytest.fixture
def checkpoint(tmp_path):
    path = tmp_path / "checkpoints" / "a.pt"
    with pytest.raises(KeyboardInterrupt):
        train(path, stop_after=12)
    return path


def test_a_resumed_run_does_only_the_rest_and_ends_the_same(checkpoint):
    weights, curve, steps = train(checkpoint)

    assert len(steps) == 5
    assert (weights, curve) == train(None)[:2]
    assert list(checkpoint.parent.iterdir()) == []


def test_a_checkpoint_of_other_settings_is_not_used(checkpoint):
    assert len(train(checkpoint.with_name("b.pt"))[2]) == 15
    assert not checkpoint.exists()


def test_a_damaged_checkpoint_is_named_and_passed_over(checkpoint, caplog):
    checkpoint.write_bytes(checkpoint.read_bytes()[:500])

    assert train(checkpoint) == train(None)
    assert "a.pt is damaged" in caplog.text


@pytest.mark.parametrize(("is_native", "dtype"), [(True, torch.bfloat16), (False, torch.float32)])
def test_bfloat16_is_used_only_where_it_is_native(monkeypatch, is_native, dtype):
    monkeypatch.setattr(device, "has_bfloat16", lambda: is_native)

    assert set(train(None)[2]) == {dtype}


def fit_words(fits=99, poisons=None, checkpoint=None):
    """Example n is n % 5 + 1 words, and the loss is a mean over words. Memory holds `fits` examples."""
    torch.manual_seed(0)
    encoder, calls = Encoder(torch.nn.Embedding(20, 8), torch.nn.Linear(8, 1)), []

    def run_out(_gradient):
        raise torch.OutOfMemoryError("CUDA out of memory.")

    def loss_of(batch):
        calls.append(len(batch))
        words = torch.tensor([n for n in batch for _ in range(n % 5 + 1)])
        with torch.autocast("cpu", enabled=False):
            states = encoder[0](words).requires_grad_()
            loss = (encoder[1](states).squeeze(1) - words % 2).square().mean()
        if len(batch) > fits:  # Late in the backward pass, when some weights have their gradients.
            states.register_hook(run_out)
        return poisons[len(calls)](loss) if len(calls) in (poisons or ()) else loss

    options = {"length_of": lambda _: 5, "weight_of": lambda n: n % 5 + 1, "checkpoint": checkpoint}
    curve = fine_tune(
        encoder, encoder, range(20), loss_of=loss_of, validate=None, experiment=EXPERIMENT, seed=1, **options
    )
    return encoder[1].weight[0].tolist(), [point["loss"] for point in curve], calls


@pytest.mark.parametrize(("fits", "calls"), [(3, [4, *[2] * 30]), (1, [4, 2, *[1] * 60])])
def test_a_batch_that_does_not_fit_trains_the_same_in_parts(fits, calls):
    weights, losses, _ = fit_words()

    assert fit_words(fits) == (pytest.approx(weights, abs=1e-6), pytest.approx(losses), calls)


def test_an_example_that_does_not_fit_is_one_line():
    with pytest.raises(ModelError, match="out of memory for this model with even one example"):
        fit_words(0)


@pytest.mark.parametrize(("step", "saved"), [(3, None), (8, 5), (15, 10)])
@pytest.mark.parametrize("part", ["loss", "gradient"])
def test_divergence_is_caught_before_it_is_saved(tmp_path, part, step, saved):
    def poison(loss):  # The root of 0 is finite, and its slope is not.
        return loss * torch.nan if part == "loss" else (loss * 0).sqrt()

    path = tmp_path / "a.pt"

    with pytest.raises(ModelError, match=f"diverged at step {step}[.]"):
        fit_words(poisons={step: poison}, checkpoint=path)
    assert (torch.load(path)["state"]["run"]["step"] if path.exists() else None) == saved
