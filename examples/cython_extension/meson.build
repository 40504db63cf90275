project('darts', 'c', 'cython', version: '1')

py = import('python').find_installation(pure: false)

includes = []
foreach package : ['numpy', 'philox_bitgen']
  code = 'import @0@; print(@0@.get_include())'.format(package)
  includes += '-I' + run_command(py, '-c', code, check: true).stdout().strip()
endforeach

py.extension_module(
  'darts',
  'darts.pyx',
  c_args: includes,
  dependencies: dependency('openmp'),
  install: true,
)
