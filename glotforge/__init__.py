"""Turns Wikipedia dumps into a versioned multilingual benchmark.

__init__.pyi names the public API, and docs/reference/python.md describes it. Submodules are internal.
"""

import lazy_loader

# Each name is imported at its first use, so that importing the package is instant.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
