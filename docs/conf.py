"""Sphinx settings. The package must be installed."""

from importlib.metadata import version as installed_version

project = "philox_bitgen"
release = installed_version("philox-bitgen")
extensions = ["myst_parser", "numpydoc", "sphinx.ext.autodoc"]
html_theme = "furo"
html_show_copyright = False
default_role = "py:obj"
myst_heading_anchors = 3
autodoc_member_order = "bysource"
autodoc_typehints = "none"
numpydoc_show_class_members = False
