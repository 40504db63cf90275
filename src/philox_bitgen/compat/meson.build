compat_core = declare_dependency(
  include_directories: 'csrc',
  link_with: static_library(
    'compat',
    'csrc/legacy_philox.c',
    'csrc/mindspore.c',
    'csrc/tensorflow.c',
    include_directories: core_includes,
    override_options: strict_c,
    gnu_symbol_visibility: 'hidden',
  ),
  dependencies: core,
)

foreach name : ['_kernels', '_legacy_philox']
  py.extension_module(
    name,
    name + '.pyx',
    dependencies: [compat_core, numpy],
    cython_args: cython_args,
    install: true,
    subdir: 'philox_bitgen/compat',
  )
  py.install_sources(name + '.pyi', subdir: 'philox_bitgen/compat')
endforeach

py.install_sources(
  '__init__.py',
  '_groups.py',
  '_tf_arguments.py',
  '_tf_generator.py',
  '_tf_samplers.py',
  '_tf_scaling.py',
  '_tf_seeded.py',
  '_tf_stateless.py',
  'keras.py',
  'mindspore.py',
  'tensorflow.py',
  subdir: 'philox_bitgen/compat',
)
