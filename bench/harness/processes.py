"""Runs the `minefield` command on loopback, and reads its CPU time and its memory."""

import argparse
import os
import re
import resource
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from bench.harness import ROOT

START_SECONDS = 120
ENVIRONMENT = {
    # A whole crowd comes from one address.
    "RATE_LIMITS": "false",
    "AWS_ACCESS_KEY_ID": "local",
    "AWS_SECRET_ACCESS_KEY": "local",
    "AWS_REGION": "us-east-1",
    "AWS_DEFAULT_REGION": "us-east-1",
    "AWS_EC2_METADATA_DISABLED": "true",
    "SAM_CLI_TELEMETRY": "0",
}


def built_file(name: str) -> Path:
    """For an option that names a build."""
    if not Path(name).is_file():
        raise argparse.ArgumentTypeError(f"{name} is missing: run `cargo build --release`")
    return Path(name).resolve()


def new_parser(description: str | None) -> argparse.ArgumentParser:
    """The options of a benchmark, which all have `--binary`."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--binary",
        type=built_file,
        default=os.environ.get("MINEFIELD", str(ROOT / "target/release/minefield")),
        help="the minefield command; by default $MINEFIELD, or else the release build",
    )
    return parser


@dataclass(frozen=True)
class Running:
    """A process of `minefield serve` or `minefield db`."""

    pid: int
    port: int
    log: Path

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


@contextmanager
def running(
    binary: Path, *args: str, port: int = 0, open_files: int | None = None
) -> Iterator[Running]:
    """`open_files` is the soft limit that it starts with. Without a `port` it takes a free one."""

    def limit_files() -> None:
        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (open_files or hard, hard))

    with tempfile.NamedTemporaryFile() as output:
        process = subprocess.Popen(
            [str(binary), *args, "--port", str(port)],
            stdout=output,
            stderr=subprocess.STDOUT,
            env=ENVIRONMENT,
            preexec_fn=limit_files if open_files else None,
        )
        log = Path(output.name)
        deadline = time.monotonic() + START_SECONDS
        try:
            while not (address := re.search(r"http://127\.0\.0\.1:(\d+)\s", log.read_text())):
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.02)
            yield Running(process.pid, int(address[1]), log)
        finally:
            process.kill()
            process.wait()


@contextmanager
def server_on_disk(binary: Path, open_files: int | None = None) -> Iterator[Running]:
    with (
        tempfile.TemporaryDirectory() as folder,
        running(binary, "serve", "--data", folder, open_files=open_files) as server,
    ):
        yield server


def cpu_seconds(pid: int) -> float:
    """User and system time of all its threads, from the kernel's clock for the process."""
    return time.clock_gettime(~pid << 3 | 2)


def memory_mb(pid: int, kind: Literal["VmRSS", "VmHWM"]) -> float:
    """Its resident memory: now, or at its highest."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split(f"{kind}:")[1].split()[0]) * 1024 / 1e6


def allow_many_files() -> None:
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
