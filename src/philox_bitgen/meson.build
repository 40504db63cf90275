subdir('csrc')

numpy = declare_dependency(
  compile_args: [
    '-I' + run_command(py, '-c', 'import numpy; print(numpy.get_include())', check: true).stdout().strip(),
    '-DNPY_NO_DEPRECATED_API=NPY_1_7_API_VERSION',
  ],
)
extension = {
  'dependencies': [core, numpy],
  'cython_args': ['-Xfreethreading_compatible=True'],
  'install': true,
}

foreach name : ['_backend', '_bit_generator', '_generator', '_keys']
  py.extension_module(name, name + '.pyx', subdir: 'philox_bitgen', kwargs: extension)
  py.install_sources(name + '.pyi', subdir: 'philox_bitgen')
endforeach

py.install_sources(
  '__init__.py',
  '_arguments.py',
  '_fast_generator.py',
  '_lazy.py',
  '_operators.py',
  '_order_array.py',
  '_random_array.py',
  '_streams.py',
  '_taken_array.py',
  '_version.pyi',
  '_state/__init__.py',
  '_state/attributes.py',
  '_state/encoding.py',
  '_state/fields.py',
  '_state/mapping.py',
  '_state/position.py',
  'include/philox_bitgen/philox.h',
  'py.typed',
  'random.py',
  preserve_path: true,
  subdir: 'philox_bitgen',
)

configure_file(
  input: '_version.py.in',
  output: '_version.py',
  configuration: {'VERSION': meson.project_version()},
  install_dir: py.get_install_dir() / 'philox_bitgen',
  install_tag: 'python-runtime',
)

subdir('_engine')
subdir('_methods')
subdir('compat')
