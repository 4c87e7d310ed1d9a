"""Options of the commands that work on experiments, named as the `luigi` command names them."""

import argparse


def add_workdir(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--workdir", default="work", metavar="DIR", help="the work folder (default: work)"
    )


def add_experiment(parser: argparse.ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--experiment", metavar="NAME|FILE.yaml", help=f"the experiment (default: {default})"
    )
