"""Each peer runs in an environment of its own. Its script prints one JSON value, last."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

HOME = Path(__file__).parents[2] / ".peers"
RELEASE = "1ff9d37"  # the commit of 1.0, which is a peer too


def ask(package: str, script: str, *arguments: object) -> Any:
    python = _environment(package) if package else Path(sys.executable)
    command = list(map(str, (python, Path(__file__).with_name(f"{script}.py"), *arguments)))
    done = subprocess.run(command, cwd=HOME, capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(f"{script} failed:\n{done.stderr[-2000:]}")
    return json.loads(done.stdout.strip().splitlines()[-1])


def _environment(package: str) -> Path:
    folder = HOME / package
    wanted = f"git+{HOME.parent.as_uri()}@{RELEASE}" if package == "release" else package
    if not (folder / "ready").exists():
        print(f"Installing {package} in {folder}", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run(
            [folder / "bin/pip", "install", "-q", "--disable-pip-version-check", wanted],
            check=True,
        )
        (folder / "ready").touch()
    return folder / "bin/python"
