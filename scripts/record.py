"""Records what a jobfit binary reads and decides, so that two builds can be compared item by item.

    python -m scripts.record BINARY EVAL_FOLDER OUT    writes OUT/SUITE/ITEM.json
    python -m scripts.record --diff OLD NEW            compares the items that both have

docs/accuracy.md describes the data. A folder called `faults` beside EVAL_FOLDER is recorded too.
"""

import argparse
import json
import re
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from scripts.jobfit_process import Jobfit
from training.data import read_lines, read_texts

DATA_SETS = ("data", "real")
# A row of the table in faults/README.md, which names a posting, its resume and perhaps a profile.
FAULTY_PAIR = re.compile(r"^\| (\S+\.txt) \| (\w+)(?:, with (\S+\.yaml))? \|", re.MULTILINE)
# Few enough for any platform's command line.
FILES_PER_PROCESS = 400


@dataclass(frozen=True)
class File:
    name: str
    content: bytes

    @staticmethod
    def of_text(stem: str, text: str) -> "File":
        return File(f"{stem}.txt", text.encode())

    @staticmethod
    def at(path: Path) -> "File":
        return File(path.name, path.read_bytes())


# The arguments before the inputs. A file stands for the name that it is saved under.
Command = tuple[str | File, ...]
READ_RESUME: Command = ("inspect", "resume")
READ_POSTING: Command = ("inspect", "posting")


@dataclass(frozen=True)
class Item:
    name: str
    command: Command
    input: File


def evaluate(resume: File, profile: File | None = None) -> Command:
    return ("evaluate", "--resume", resume, *(("--profile", profile) if profile else ()))


def text_files(path: Path) -> dict[str, File]:
    return {name: File.of_text(name, text) for name, text in read_texts(path).items()} if path.exists() else {}


def faulty_pairs(folder: Path) -> Iterator[tuple[File, File, File | None]]:
    """Each posting among the faults, with its resume and its profile."""
    faults = folder.parent / "faults"
    if not faults.exists():
        return
    for posting, resume, named_profile in FAULTY_PAIR.findall((faults / "README.md").read_text(encoding="utf-8")):
        paths = [faults / "verdicts" / name for name in (posting, f"{resume}.txt", named_profile or f"{resume}.yaml")]
        if paths[0].exists():
            yield File.at(paths[0]), File.at(paths[1]), File.at(paths[2]) if paths[2].exists() else None


def resumes(folder: Path) -> Iterator[Item]:
    for row in read_lines(folder / "data/files.jsonl"):
        yield Item(f"files.{row['file']}", READ_RESUME, File.at(folder / "data/files" / row["file"]))
    for data_set in DATA_SETS:
        for source in ("resumes.jsonl", "more-resumes.jsonl"):
            for name, file in text_files(folder / data_set / source).items():
                yield Item(f"{data_set}.{name}", READ_RESUME, file)
    faulty = [File.at(path) for path in folder.parent.glob("faults/resumes/*")]
    for file in {*faulty, *(resume for _, resume, _ in faulty_pairs(folder))}:
        yield Item(f"faults.{file.name}", READ_RESUME, file)


def postings(folder: Path) -> Iterator[Item]:
    for data_set in DATA_SETS:
        for name, file in text_files(folder / data_set / "postings.jsonl").items():
            yield Item(f"{data_set}.{name}", READ_POSTING, file)
    for name, file in text_files(folder / "real/scams.jsonl").items():
        yield Item(f"scams.{name}", READ_POSTING, file)
    for file, _, _ in faulty_pairs(folder):
        yield Item(f"faults.{file.name}", READ_POSTING, file)


def verdicts(folder: Path) -> Iterator[Item]:
    for data_set in DATA_SETS:
        resume_files = text_files(folder / data_set / "resumes.jsonl")
        posting_files = text_files(folder / data_set / "postings.jsonl")
        for pair in read_lines(folder / data_set / "fit.jsonl"):
            resume, posting = pair["resume"], pair["posting"]
            yield Item(f"{data_set}.{resume}.{posting}", evaluate(resume_files[resume]), posting_files[posting])
    for posting_file, resume_file, profile in faulty_pairs(folder):
        yield Item(f"faults.{posting_file.name}", evaluate(resume_file, profile), posting_file)


def cases(folder: Path) -> Iterator[Item]:
    for data_set in DATA_SETS:
        for number, case in enumerate(json.loads((folder / data_set / "cases.json").read_text(encoding="utf-8"))):
            command = READ_POSTING
            if "resume" in case:
                profile = File("profile.yaml", json.dumps(case["profile"]).encode()) if "profile" in case else None
                command = evaluate(File.of_text("resume", case["resume"]), profile)
            words = "-".join(re.findall(r"[a-z0-9]+", case["name"].lower())[:8])
            posting = File.of_text(f"{data_set}-{number}", case["posting"])
            yield Item(f"{data_set}.{number:03}.{words}", command, posting)


def scams(folder: Path) -> Iterator[Item]:
    """Red flags are part of a verdict, so these postings need a resume, but any will do."""
    resume = next(iter(text_files(folder / "real/resumes.jsonl").values()))
    for name, file in text_files(folder / "real/scams.jsonl").items():
        yield Item(f"real.{name}", evaluate(resume), file)


SUITES: dict[str, Callable[[Path], Iterator[Item]]] = {
    suite.__name__: suite for suite in (resumes, postings, verdicts, cases, scams)
}


def run_together(jobfit: Jobfit, command: Command, items: list[Item], out: Path) -> None:
    """Runs one process. Paths are relative, so that no result names the scratch folder."""

    def save(folder: str, file: File) -> str:
        (jobfit.home / folder).mkdir(parents=True, exist_ok=True)
        (jobfit.home / folder / file.name).write_bytes(file.content)
        return f"{folder}/{file.name}"

    arguments = [part if isinstance(part, str) else save("given", part) for part in command]
    sources = [save(f"in/{item.name.split('.')[0]}", item.input) for item in items]
    output = jobfit.run(*arguments, *sources, "--json", check=False)
    results = [json.loads(line) for line in output.split("\n") if line]
    if [result.get("source") for result in results] != sources:
        sys.exit(f"jobfit {' '.join(arguments)} answered {len(results)} of {len(sources)} inputs, from {sources[0]} on")
    for item, result in zip(items, results, strict=True):
        text = json.dumps(result, indent=1, ensure_ascii=False)
        (out / f"{item.name}.json").write_text(f"{text}\n", encoding="utf-8")


def record(binary: Path, items: list[Item], out: Path) -> None:
    """Items with the same command share a process, which loads the model and embeds the resume once."""
    by_command: dict[Command, list[Item]] = defaultdict(list)
    for item in items:
        by_command[item.command].append(item)
    out.mkdir(parents=True, exist_ok=True)
    # What an earlier recording left would be compared as if this binary had made it.
    for stale in out.glob("*.json"):
        stale.unlink()
    with tempfile.TemporaryDirectory() as scratch:
        jobfit = Jobfit(binary, Path(scratch, "home"), engine="rten")
        for command, group in by_command.items():
            for start in range(0, len(group), FILES_PER_PROCESS):
                run_together(jobfit, command, group[start : start + FILES_PER_PROCESS], out)


ABSENT = object()
Difference = tuple[str, object, object]


def differences(path: str, old: object, new: object) -> Iterator[Difference]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            yield from differences(f"{path}.{key}", old.get(key, ABSENT), new.get(key, ABSENT))
    elif isinstance(old, list) and isinstance(new, list):
        for old_index, new_index in aligned(old, new):
            before = ABSENT if old_index is None else old[old_index]
            after = ABSENT if new_index is None else new[new_index]
            yield from differences(f"{path}[{old_index if new_index is None else new_index}]", before, after)
    elif old != new:
        yield path, old, new


def aligned(old: list[object], new: list[object]) -> Iterator[tuple[int | None, int | None]]:
    """Pairs the elements by their text, so that one added row does not make every later row differ."""

    def identity(element: object) -> str:
        return json.dumps(element.get("text", element) if isinstance(element, dict) else element)

    matcher = SequenceMatcher(None, list(map(identity, old)), list(map(identity, new)), autojunk=False)
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        for step in range(max(old_end - old_start, new_end - new_start)):
            old_index, new_index = old_start + step, new_start + step
            yield old_index if old_index < old_end else None, new_index if new_index < new_end else None


def describe(difference: Difference, width: int) -> str:
    """Long values are cut to the part where they start to differ."""
    path, old, new = difference
    texts = ["(absent)" if value is ABSENT else json.dumps(value, ensure_ascii=False) for value in (old, new)]
    shared = next((i for i, (a, b) in enumerate(zip(*texts, strict=False)) if a != b), min(map(len, texts)))
    start = max(0, shared - width // 4) if max(map(len, texts)) > width else 0
    before, after = ("…" * (start > 0) + t[start : start + width] + "…" * (len(t) > start + width) for t in texts)
    return f"  {path}: {before} -> {after}"


def compare(old: Path, new: Path, suites: list[str], width: int) -> bool:
    """Prints the differences, and tells whether there were none."""
    details: list[str] = []
    compared = 0
    for suite in suites:
        old_names, new_names = ({path.name for path in (side / suite).glob("*.json")} for side in (old, new))
        shared, changed = sorted(old_names & new_names), 0
        for name in shared:
            before, after = (json.loads((side / suite / name).read_bytes()) for side in (old, new))
            if found := [describe(difference, width) for difference in differences("", before, after)]:
                changed += 1
                details += [f"{suite}/{name}", *found]
        compared += len(shared)
        print(f"{suite}: {changed} of {len(shared)} differ ({len(old_names ^ new_names)} more are on one side only)")
    if not compared:
        sys.exit(f"{old} and {new} have no item in common")
    for line in details:
        print(line)
    return not details


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    parser.add_argument("--diff", action="store_true", help="compare two recordings")
    parser.add_argument("--only", action="append", choices=SUITES, help="only this suite; may be repeated")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="record every Nth item of each suite")
    parser.add_argument("--width", type=int, default=120, metavar="N", help="show N characters of a changed value")
    args = parser.parse_args()
    if len(args.paths) != (2 if args.diff else 3) or args.every < 1:
        parser.error("give BINARY EVAL_FOLDER OUT or --diff OLD NEW, and an --every of 1 or more")
    suites = args.only or list(SUITES)
    if args.diff:
        sys.exit(0 if compare(args.paths[0], args.paths[1], suites, args.width) else 1)
    binary, folder, out = args.paths
    for suite in suites:
        started = time.monotonic()
        items = sorted(SUITES[suite](folder.resolve()), key=lambda item: item.name)[:: args.every]
        record(binary, items, out / suite)
        print(f"{suite}: {len(items)} items in {time.monotonic() - started:.0f} s", flush=True)


if __name__ == "__main__":
    main()
