"""Spell out numbers, dates, amounts and initials, without normalizing first.

examples:
  echo 'It raised $2-3 million in 1999' | lexnorm speak
  lexnorm speak script.txt -o spoken.txt --jobs 2
  lexnorm speak prompts.csv --column text --output-column spoken
"""

import argparse

from lexnorm.streams.engine import EngineSettings
from lexnorm.streams.layout import Layout
from tools import options, rewriting


def add_arguments(parser: argparse.ArgumentParser) -> None:
    rewriting.add_files(parser)


def run(args: argparse.Namespace) -> None:
    settings = EngineSettings(options.model_path(args), spoken=True, normalized=False)
    rewriting.rewrite_files(args, settings, Layout())
