"""Builds the C++ extension. Everything else is in setup.cfg."""

from pathlib import Path

from pybind11.setup_helpers import Pybind11Extension
from setuptools import setup

setup(
    ext_modules=[
        Pybind11Extension(
            "lexnorm.native._native",
            ["lexnorm/native/module.cpp"],
            depends=sorted(map(str, Path("lexnorm/native").glob("*.hpp"))),
            cxx_std=17,
            extra_compile_args=["-O3"],
        )
    ]
)
