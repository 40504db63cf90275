"""Sphinx settings. The package must be installed."""

from importlib.metadata import version as installed_version

project = "philox_bitgen"
release = installed_version("philox-bitgen")
extensions = ["myst_parser", "numpydoc", "sphinx.ext.autodoc", "sphinx.ext.autosummary"]
templates_path = ["_templates"]
exclude_patterns = ["_templates"]
html_theme = "furo"
html_title = f"{project} {release}"
html_static_path = ["_static"]
html_css_files = ["layout.css"]
html_show_copyright = False
default_role = "py:obj"
myst_heading_anchors = 3
# Some classes are defined in private modules, which users need not see.
add_module_names = False
autodoc_typehints = "none"
numpydoc_show_class_members = False
