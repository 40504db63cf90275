"""The README's commands build once, and again only after a change."""

import sys
from unittest import mock

import pytest

from tools import run


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """Return a function that runs a job in a small project, and gives what pip was asked for."""
    (tmp_path / "src").mkdir()
    (tmp_path / ".venv").mkdir()
    for name in ("meson.build", "src/kernel.c", ".venv/python"):
        (tmp_path / name).write_text("")
    (tmp_path / "pyproject.toml").write_text(
        '[project]\ndependencies = ["numpy"]\noptional-dependencies.test = ["pytest"]'
    )
    for name, path in {"PROJECT": "", "ENVIRONMENT": ".venv", "PYTHON": ".venv/python"}.items():
        monkeypatch.setattr(run, name, tmp_path / path)

    def run_job(job, status=0):
        monkeypatch.setattr(sys, "argv", ["run.py", job])
        with mock.patch("subprocess.call", return_value=status) as call:
            run.main()
        return [command[-1] for (command,), _ in call.call_args_list if "pip" in command]

    return run_job


def test_the_second_command_does_not_build(installs):
    assert [installs(job) for job in ("example", "test", "test")] == [["."], ["pytest"], []]


@pytest.mark.parametrize("name", ["meson.build", "src/kernel.c", "src/new.c"])
def test_a_change_builds_again(installs, tmp_path, name):
    installs("test")
    (tmp_path / name).write_text("changed")
    assert installs("test") == ["."]


def test_a_failed_build_is_tried_again(installs):
    with pytest.raises(SystemExit):
        installs("example", status=1)
    assert installs("example") == ["."]
