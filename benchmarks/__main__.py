"""Run benchmarks and print their results as Markdown tables."""

import argparse
from collections.abc import Callable
from typing import Any

from . import (
    _one_thread,  # noqa: F401 (it comes first, and sets the environment)
    columns,
    costs,
    laws,
    lengths,
    loops,
    machine,
    manual,
    methods,
    packages,
    programs,
    rows,
    scaling,
    scipy_calls,
    small,
    small_peers,
    tables,
    targets,
    torch_cuda,
    truncation,
)


def run_jobs() -> None:
    """Import SciPy only now, since several benchmarks run without it."""
    from . import jobs

    jobs.run()


IN_THE_MANUAL: dict[str, Callable[[], Any]] = {
    "machine": machine.run,
    "methods": methods.run,
    "small_peers": small_peers.run,
    "programs": programs.run,
    "packages": packages.run,
    "jobs": run_jobs,
    "scipy": scipy_calls.run,
    "loops": loops.run,
    "quantiles": rows.run_quantiles,
    "laws": laws.run,
    "truncation": truncation.run,
    "columns": columns.run,
    "rows": rows.run_rows,
    "torch_cuda": torch_cuda.run,
    "targets": targets.run,
    "small": small.run,
    "lengths": lengths.run,
    "sizes": scaling.run_sizes,
    "threads": scaling.run_threads,
}
BENCHMARKS = IN_THE_MANUAL | {"costs": costs.run}


def main() -> None:
    """Run the benchmarks that the command line names."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    choices = f"any of {', '.join(BENCHMARKS)}; by default, all but the last"
    parser.add_argument("names", nargs="*", metavar="NAME", help=choices)
    parser.add_argument(
        "--manual", action="store_true", help="then rewrite the manual's tables and charts"
    )
    options = parser.parse_args()
    if unknown := set(options.names) - set(BENCHMARKS):
        parser.error(f"no benchmark is named {', '.join(unknown)}")
    if options.manual and options.names:
        parser.error("--manual takes no names: the manual's figures come from one whole run")
    results, printed = {}, {}
    for name in dict.fromkeys(["machine", *(options.names or IN_THE_MANUAL)]):
        print(f"\n## {name}")
        first = len(tables.PRINTED)
        results[name] = BENCHMARKS[name]()
        printed[name] = tables.PRINTED[first:]
    if options.manual:
        from . import charts

        manual.write_tables(printed)
        charts.draw(results, manual.DOCS / "images")


if __name__ == "__main__":
    main()
