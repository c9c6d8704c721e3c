"""Runs the jobfit binary in a home of its own, as a command or as an MCP server."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Self

from training.data import LABELLED_ON, Json


class Jobfit:
    def __init__(self, binary: Path, home: Path, engine: str) -> None:
        home.mkdir()
        self.binary, self.home = str(binary.resolve()), home
        # Nothing may lead to the data or the services of whoever runs this.
        self.settings = {
            **os.environ,
            "CLAUDE_PROJECT_DIR": str(home),
            "JOBFIT_HOME": str(home),
            "JOBFIT_ENGINE": engine,
            "JOBFIT_JUDGE": "local",
            "JOBFIT_TODAY": LABELLED_ON,
            "JOBFIT_TRACKING_STORE": "sqlite",
            "JOBFIT_VECTOR_STORE": "sqlite",
        }

    def start(self, *arguments: str, stderr: int = subprocess.DEVNULL) -> subprocess.Popen[str]:
        command, pipe = [self.binary, *arguments], subprocess.PIPE
        return subprocess.Popen(
            command, cwd=self.home, env=self.settings, stdin=pipe, stdout=pipe, stderr=stderr, encoding="utf-8"
        )

    def run(self, *arguments: str, check: bool = True) -> str:
        process = self.start(*arguments, stderr=subprocess.PIPE)
        output, errors = process.communicate()
        if check and process.returncode != 0:
            raise RuntimeError(f"jobfit {' '.join(arguments)}: {errors}")
        return output

    def peak_megabytes(self, *arguments: str, lines: int) -> float:
        """The peak resident memory of a command that must print this many lines."""
        with self.start(*arguments) as process:
            printed = sum(1 for _ in process.stdout or [])
            _, _, usage = os.wait4(process.pid, 0)
        if printed != lines:
            raise RuntimeError(f"jobfit {' '.join(arguments)} printed {printed} of {lines} lines")
        return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


class Server:
    """`jobfit serve`, after its handshake."""

    def __init__(self, jobfit: Jobfit) -> None:
        self.process = jobfit.start("serve")
        client = {"name": "bench", "version": "1"}
        self.request("initialize", {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client})
        self.send({"method": "notifications/initialized"})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()

    def send(self, message: Json) -> None:
        print(json.dumps({"jsonrpc": "2.0", **message}), file=self.process.stdin, flush=True)

    def request(self, method: str, params: Json) -> Json:
        self.send({"id": 1, "method": method, "params": params})
        for line in self.process.stdout or []:
            reply = json.loads(line)
            if reply.get("id") == 1:
                return dict(reply["result"])
        raise RuntimeError(f"the server ended during {method}")
