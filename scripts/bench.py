"""Times jobfit beside the usual Python pipeline, in one run, on real postings. docs/speed.md explains each figure.

EVAL_FOLDER holds baseline.py, data/postings.jsonl and data/resumes.jsonl. The baseline runs on BASELINE_PYTHON, or on
this Python, and needs sentence-transformers. ONNX Runtime is timed too if ORT_DYLIB_PATH is set.
"""

import argparse
import itertools
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from scripts.jobfit_process import Jobfit, Server
from training.data import ROOT, read_texts

RUNS = 11
BASELINE_RUNS = 3
WARM_UP_POSTINGS = 10
TIMED_POSTINGS = 200
MANY_POSTINGS = 1000
TRACK_COMMANDS = [
    "add Fernway{run} Baker",
    "status {run} Applied",
    "note {run} Called",
    "contact {run} Ada",
    "edit {run} --role Baker",
    "push {run} verdict.json",
    "archive {run}",
    "restore {run}",
    "show {run}",
    "list",
    "list --search python",
    "due",
    "funnel",
    "export",
    "import row{run}.csv",
]


@dataclass
class Inputs:
    folder: Path
    resumes: list[Path]
    postings: list[Path]

    @property
    def timed(self) -> list[Path]:
        """Spread over the whole set, which is ordered by source."""
        rest = self.postings[WARM_UP_POSTINGS:]
        return rest[:: max(len(rest) // TIMED_POSTINGS, 1)][:TIMED_POSTINGS]

    def pair(self, run: int) -> tuple[str, str]:
        return str(self.resumes[run % len(self.resumes)]), str(self.timed[run * 17 % len(self.timed)])


def write_texts(source: Path, folder: Path) -> list[Path]:
    folder.mkdir()
    paths = []
    for number, text in enumerate(read_texts(source).values()):
        paths.append(folder / f"{number}.txt")
        paths[-1].write_text(text, encoding="utf-8")
    return paths


def median_ms(work: Callable[[int], object], runs: int = RUNS) -> float:
    """Calls `work` with 1 to `runs`."""
    times = []
    for run in range(1, runs + 1):
        start = time.perf_counter()
        work(run)
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def baseline(script: Path, inputs: Inputs) -> tuple[float, float]:
    """Milliseconds to the first answer, and for each further posting."""
    command = [os.environ.get("BASELINE_PYTHON") or sys.executable, str(script)]
    # This run may download the model. The timed ones stay offline, so that no network time counts against them.
    first = subprocess.run([*command, *inputs.pair(0)], capture_output=True, text=True)
    if first.returncode != 0:
        cause = first.stderr.strip().split("\n")[-1]
        sys.exit(f"The baseline failed: {cause}\nSet BASELINE_PYTHON to a Python that has sentence-transformers.")

    def run(*files: object) -> str:
        offline = {**os.environ, "HF_HUB_OFFLINE": "1"}
        arguments = [*command, *map(str, files)]
        return subprocess.run(arguments, env=offline, capture_output=True, text=True, check=True).stderr

    cold = median_ms(lambda number: run(*inputs.pair(number)), BASELINE_RUNS)
    return cold, float(re.findall(r"([\d.]+) ms per posting", run(inputs.resumes[0], *inputs.timed))[-1])


def cold_verdict(jobfit: Jobfit, inputs: Inputs) -> float:
    def evaluate(run: int) -> None:
        resume, posting = inputs.pair(run)
        jobfit.run("evaluate", posting, "--resume", resume)

    evaluate(0)
    return median_ms(evaluate)


def warm_verdict(jobfit: Jobfit, inputs: Inputs) -> float:
    jobfit.run("ingest", str(inputs.resumes[0]))
    times = []
    with Server(jobfit) as server:
        for posting in inputs.postings[:WARM_UP_POSTINGS] + inputs.timed:
            call = {"name": "evaluate_fit", "arguments": {"job_description": posting.read_text(encoding="utf-8")}}
            start = time.perf_counter()
            refused = server.request("tools/call", call)["isError"]
            # A refusal is quick, and no verdict.
            if not refused:
                times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times[WARM_UP_POSTINGS:])


def peak_megabytes(jobfit: Jobfit, inputs: Inputs, count: int) -> float:
    folder = inputs.folder / f"{count} postings"
    if not folder.exists():
        folder.mkdir()
        for number, posting in zip(range(count), itertools.cycle(inputs.postings)):
            os.link(posting, folder / f"{number:05}.txt")
    return jobfit.peak_megabytes("evaluate", str(folder), "--json", lines=count)


def handshake(jobfit: Jobfit) -> float:
    def list_tools(_: int) -> None:
        with Server(jobfit) as server:
            server.request("tools/list", {})

    return median_ms(list_tools)


def track_commands(jobfit: Jobfit, inputs: Inputs) -> dict[str, float]:
    names = ["--company", "Fernway", "--role", "Analyst", "--force-new"]
    jobfit.run("evaluate", *map(str, inputs.timed), "--track", *names, check=False)
    (jobfit.home / "verdict.json").write_text(jobfit.run("evaluate", inputs.pair(0)[1], "--json"), encoding="utf-8")
    for run in range(1, RUNS + 1):
        (jobfit.home / f"row{run}.csv").write_text(f"Company,Role\nOakmere{run},Cook\n", encoding="utf-8")

    def timed(command: str) -> float:
        return median_ms(lambda run: jobfit.run("track", *command.format(run=run).split()))

    return {command.format(run="N"): timed(command) for command in TRACK_COMMANDS}


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def report(engines: dict[str, Jobfit], inputs: Inputs, script: Path, quick: bool) -> None:
    cold, warm = baseline(script, inputs)
    row("Measure", "Baseline", *engines)
    row("---", *["--:"] * (1 + len(engines)))
    for name, theirs, measure in [("Cold verdict", cold, cold_verdict), ("Warm verdict", warm, warm_verdict)]:
        ours = [measure(jobfit, inputs) for jobfit in engines.values()]
        row(name, f"{theirs:.0f} ms", *(f"{ms:.0f} ms, {theirs / ms:.2f}× as fast" for ms in ours))
    peaks = [peak_megabytes(jobfit, inputs, MANY_POSTINGS) for jobfit in engines.values()]
    row(f"Peak memory, {MANY_POSTINGS:,} postings", "", *(f"{peak:.0f} MB" for peak in peaks))
    bare = engines["Built in"]
    row("Start, handshake, tool list, exit", "", f"{handshake(bare):.0f} ms")
    for command, ms in track_commands(bare, inputs).items():
        row(f"`track {command}`", "", f"{ms:.0f} ms")
    if not quick:
        peak = peak_megabytes(bare, inputs, 10 * MANY_POSTINGS)
        row(f"Peak memory, {10 * MANY_POSTINGS:,} postings", "", f"{peak:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("eval_folder", type=Path, metavar="EVAL_FOLDER")
    parser.add_argument("--bin", type=Path, default=ROOT / "target/release/jobfit")
    parser.add_argument("--quick", action="store_true", help="leave out the 10,000 postings, which take minutes")
    args = parser.parse_args()
    script, data = args.eval_folder / "baseline.py", args.eval_folder / "data"
    for needed in [script, data / "postings.jsonl", data / "resumes.jsonl", args.bin]:
        if not needed.is_file():
            parser.error(f"{needed} is missing; docs/speed.md says what the benchmark needs")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        texts = [write_texts(data / f"{name}.jsonl", folder / name) for name in ("resumes", "postings")]
        engines = {"Built in": Jobfit(args.bin, folder / "rten", "rten")}
        if os.environ.get("ORT_DYLIB_PATH"):
            engines["ONNX Runtime"] = Jobfit(args.bin, folder / "ort", "ort")
        report(engines, Inputs(folder, *texts), script, args.quick)


if __name__ == "__main__":
    main()
