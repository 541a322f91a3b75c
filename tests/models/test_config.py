import pytest

from sciread.errors import SciReadError
from sciread.models.config import load_config


def test_a_built_in_config_takes_overrides():
    values = load_config("reader-t5", ["trainer.learning_rate=3e-5", "mix=E"])
    assert (values["trainer"]["learning_rate"], values["trainer"]["num_train_epochs"], values["mix"]) == (3e-5, 8, "E")


@pytest.mark.parametrize(("override", "message"), [("mix", "NAME=VALUE"), ("mix.size=1", "not a group")])
def test_bad_overrides(override, message):
    with pytest.raises(SciReadError, match=message):
        load_config("reader-t5", [override])


@pytest.mark.parametrize(("setting", "message"), [("task=poems", "`task` must be"), ("sede=1", "sede: unknown")])
def test_train_names_a_wrong_setting(cli, tmp_path, setting, message):
    result = cli("train", "reader-t5", "--set", setting, "--out", tmp_path / "out")
    assert (result.code, len(result.err.splitlines())) == (1, 1)
    assert message in result.err
