"""Makes each scenario of a project with a scn.toml a test of pytest.

`scn list` collects them. One `scn run` plays all that are selected, and its status is the verdict.
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sysconfig
from functools import cached_property
from pathlib import Path
from typing import Any, Iterator, NoReturn

import pytest

SETTINGS = "scn.toml"
# The causes of a skip that fail the gate, unless it has been told to accept them.
ENGINES_DOING = ("declined", "left-out", "no-engine")
# Windows allows 32,767 characters in a command line.
LONGEST_FILTERS = 25_000

PROJECTS = pytest.StashKey["dict[Path, Project]"]()


class Project:
    """A scn.toml, its scenarios or those of some other `paths`, and their one run."""

    def __init__(self, settings: Path, session: pytest.Session, *paths: str) -> None:
        self.settings, self.session, self.paths = settings, session, paths
        self.has_shown_red = False

    @staticmethod
    def at(settings: Path, session: pytest.Session) -> Project:
        projects = session.stash.setdefault(PROJECTS, {})
        return projects.setdefault(settings, Project(settings, session))

    def scn(self, *args: str) -> subprocess.CompletedProcess[str]:
        folders = [sysconfig.get_path("scripts"), *os.get_exec_path()]
        program = shutil.which("scn", path=os.pathsep.join(folders)) or "scn"
        profile = self.session.config.getoption("scn_profile")
        flags = ["--color=never", *([f"--profile={profile}"] if profile else [])]
        return subprocess.run(
            [program, *args, *flags, *self.paths],
            cwd=self.settings.parent,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )

    @cached_property
    def files(self) -> dict[Path, dict[str, str]]:
        """For each file, the ids of its scenarios by their names."""
        may_be_empty = ["--allow-empty"] if self.paths else []
        listed = self.scn("list", "--format=json", *may_be_empty)
        if listed.returncode:
            raise pytest.Collector.CollectError(listed.stdout + listed.stderr)
        files: dict[Path, dict[str, str]] = {}
        for it in json.loads(listed.stdout):
            path = Path(os.path.normpath(self.settings.parent / it["file"]))
            files.setdefault(path, {})[it["name"]] = it["id"]
        return files

    @cached_property
    def files_by_real_path(self) -> dict[Path, dict[str, str]]:
        return {path.resolve(): ids for path, ids in self.files.items()}

    @cached_property
    def selected(self) -> list[Scenario]:
        items = (it for it in self.session.items if isinstance(it, Scenario))
        return [it for it in items if it.project is self]

    @cached_property
    def run(self) -> subprocess.CompletedProcess[str]:
        filters = [f"--filter={it.scenario}" for it in self.selected]
        files = {it.path.resolve(): str(it.path) for it in self.selected}
        paths = [] if files.keys() <= self.files_by_real_path.keys() else files.values()
        is_all = not paths and len(filters) == sum(map(len, self.files.values()))
        if is_all or len(" ".join([*filters, *paths])) > LONGEST_FILTERS:
            return self.scn("run", "--format=json", *paths)
        flags = ["--format=json", "--allow-empty", "--exact", *filters]
        return self.scn("run", *flags, *paths)

    @cached_property
    def report(self) -> dict[str, Any]:
        return dict(json.loads(self.run.stdout or "{}"))

    @cached_property
    def results(self) -> dict[str, Any]:
        return {it["id"]: it for it in self.report.get("scenarios", [])}

    def fail(self, message: str) -> NoReturn:
        self.has_shown_red = True
        pytest.fail(message, pytrace=False)

    def complaints(self) -> str:
        """What is wrong with the run as a whole."""
        errors = [
            f"{it['file']}: {it['message']}" for it in self.report.get("errors", [])
        ]
        missing = self.report.get("baseline", {}).get("gone", [])
        gone = [f"gone or newly skipped: {it}" for it in missing]
        lines = [*errors, *gone, *self.report.get("problems", [])]
        said = self.run.stderr.strip()
        return "\n".join([*(it for it in lines if it not in said), said]).strip()


class Settings(pytest.File):
    def collect(self) -> Iterator[pytest.Collector]:
        project = Project.at(self.path, self.session)
        for path in project.files:
            yield ScenarioFile.from_parent(self, path=path, project=project)


class ScenarioFile(pytest.File):
    def __init__(self, *, project: Project, **rest: Any) -> None:
        super().__init__(**rest)
        self.project = project

    def collect(self) -> Iterator[pytest.Item]:
        project, path = self.project, self.path.resolve()
        listing = project
        # A file that is named on the command line runs even outside the settings' paths.
        if path not in project.files_by_real_path:
            if self.path in given_paths(self.config):
                listing = Project(project.settings, self.session, str(self.path))
        elif not isinstance(self.parent, Settings):
            if is_collected(project.settings, self.config):
                return
        for name, scenario in listing.files_by_real_path.get(path, {}).items():
            yield Scenario.from_parent(
                self, name=name, project=project, scenario=scenario
            )


class Scenario(pytest.Item):
    def __init__(self, *, project: Project, scenario: str, **rest: Any) -> None:
        super().__init__(**rest)
        self.project, self.scenario = project, scenario

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name

    def runtest(self) -> None:
        project = self.project
        result = project.results.get(self.scenario)
        if result is None and project.results and project.run.returncode:
            pytest.skip("scn stopped before it")
        if result is None:
            project.fail(project.complaints() or "scn did not run it")
        status, reason = result["status"], result.get("reason", "")
        if self.scenario in project.report.get("baseline", {}).get("known", []):
            pytest.xfail("it fails in the baseline too")
        if status == "xfailed":
            pytest.xfail(reason)
        if status == "skipped":
            if result.get("cause") in ENGINES_DOING and project.report.get("problems"):
                project.fail(f"skipped: {reason}\n{project.complaints()}")
            pytest.skip(reason)
        if status != "passed":
            project.fail(result.get("diff", status))

    def teardown(self) -> None:
        """A gate can be red though no scenario is, as when one of the baseline is gone."""
        project = self.project
        is_last = self is project.selected[-1] and "run" in vars(project)
        if is_last and project.run.returncode and not project.has_shown_red:
            project.fail(f"scn's gate is red:\n{project.complaints()}")


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--scn-profile", metavar="NAME", help="a profile of scn.toml")


def pytest_configure(config: pytest.Config) -> None:
    # `testpaths` mostly names only the Python tests, and the scenarios must not go unseen.
    settings = config.rootpath / SETTINGS
    is_default = config.args_source == pytest.Config.ArgsSource.TESTPATHS
    if is_default and settings.is_file() and not is_collected(settings, config):
        config.args = [*config.args, str(settings)]


def given_paths(config: pytest.Config) -> list[Path]:
    paths = (config.invocation_params.dir / it.split("::")[0] for it in config.args)
    return [Path(os.path.abspath(it)) for it in paths]


def is_collected(settings: Path, config: pytest.Config) -> bool:
    return any(it in (settings, *settings.parents) for it in given_paths(config))


def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> pytest.File | None:
    if file_path.name == SETTINGS:
        return Settings.from_parent(parent, path=file_path)
    if file_path.suffix.lower() != ".scn":
        return None
    candidates = (folder / SETTINGS for folder in file_path.parents)
    settings = next(filter(Path.is_file, candidates), None)
    is_named = file_path in given_paths(parent.config)
    if settings is None or (is_collected(settings, parent.config) and not is_named):
        return None
    project = Project.at(settings, parent.session)
    return ScenarioFile.from_parent(parent, path=file_path, project=project)
