"""Builds the Cython kernels. Everything else is declared in pyproject.toml."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

KERNELS = Path("src/gridwalk/_kernels")

# Fused multiply-add would make a route's total differ in its last bit between processors.
# Left to itself, GCC would not inline the scans of jump point search.
FLAGS = [] if os.name == "nt" else ["-O3", "-g0", "-ffp-contract=off", "-finline-limit=1000"]
LINK_FLAGS = []
if os.environ.get("GRIDWALK_SANITIZE"):
    LINK_FLAGS = ["-fsanitize=address,undefined"]
    # Python's own flags include -fwrapv, which would hide signed overflow.
    FLAGS += [*LINK_FLAGS, "-O1", "-g", "-fno-wrapv", "-fno-sanitize-recover=all"]

extensions = [
    Extension(
        f"gridwalk._kernels.{source.stem}",
        [source.as_posix()],
        include_dirs=[KERNELS.as_posix()],
        depends=[header.as_posix() for header in KERNELS.glob("*.h")],
        extra_compile_args=FLAGS,
        extra_link_args=LINK_FLAGS,
    )
    for source in sorted(KERNELS.glob("*.pyx"))
]

setup(
    ext_modules=cythonize(
        extensions,
        build_dir="build/cython",
        include_path=["src"],
        compiler_directives={
            "language_level": 3,
            "boundscheck": False,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
            "binding": False,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
