subdir('csrc')

numpy = declare_dependency(
  compile_args: [
    '-I' + run_command(py, '-c', 'import numpy; print(numpy.get_include())', check: true).stdout().strip(),
    '-DNPY_NO_DEPRECATED_API=NPY_1_7_API_VERSION',
  ],
)
cython_args = ['-Xfreethreading_compatible=True']

foreach name : ['_backend', '_bit_generator', '_fill', '_sources']
  py.extension_module(
    name,
    name + '.pyx',
    dependencies: [core, numpy],
    cython_args: cython_args,
    install: true,
    subdir: 'philox_bitgen',
  )
  py.install_sources(name + '.pyi', subdir: 'philox_bitgen')
endforeach

py.install_sources(
  '__init__.py',
  '_arguments.py',
  '_attributes.py',
  '_blocks.py',
  '_costs.py',
  '_generator.py',
  '_lazy.py',
  '_normal.py',
  '_numpy_overrides.py',
  '_position.py',
  '_random_array.py',
  '_sampler.py',
  '_selection.py',
  '_state.py',
  '_state_bytes.py',
  '_threads.py',
  'include/philox_bitgen/philox.h',
  'py.typed',
  'random.py',
  preserve_path: true,
  subdir: 'philox_bitgen',
)

subdir('compat')
