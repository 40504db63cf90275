subdir('csrc')

numpy = declare_dependency(
  compile_args: [
    '-I' + run_command(py, '-c', 'import numpy; print(numpy.get_include())', check: true).stdout().strip(),
    '-DNPY_NO_DEPRECATED_API=NPY_1_7_API_VERSION',
  ],
)

# Only the engine links the kernels. It takes the longest to compile, so it comes first.
foreach path, links : {
  '_engine/native': [kernels, core],
  '_bit_generator': core,
  '_generators/generator': core,
  '_generators/random_state': core,
  '_methods/continuous': core,
  '_methods/discrete': core,
  '_state/mapping': [],
  'compat/_legacy_philox': core,
}
  py.extension_module(
    import('fs').name(path),
    path + '.pyx',
    subdir: import('fs').parent('philox_bitgen' / path),
    dependencies: [links, numpy],
    cython_args: '-Xfreethreading_compatible=True',
    install: true,
  )
endforeach

configure_file(
  input: '_version.py.in',
  output: '_version.py',
  configuration: {'VERSION': meson.project_version()},
  install_dir: py.get_install_dir() / 'philox_bitgen',
  install_tag: 'python-runtime',
)

install_subdir(
  meson.current_source_dir(),
  install_dir: py.get_install_dir(),
  exclude_directories: 'csrc',
  exclude_files: ['meson.build', '_version.py.in'],
  install_tag: 'python-runtime',
)
