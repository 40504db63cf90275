folder = 'philox_bitgen/_engine'
foreach name : [
  'bases',
  'domains',
  'drawers',
  'fill',
  'keyed',
  'lines',
  'lists',
  'orders',
  'parts',
  'races',
  'registry',
  'request',
  'selection',
  'sources',
  'wholes',
]
  py.extension_module(name, name + '.pyx', subdir: folder, kwargs: extension)
  py.install_sources(name + '.pyi', subdir: folder)
endforeach

py.install_sources(
  '__init__.py',
  'arrays.py',
  'blocks.py',
  'cpus.py',
  'faults.py',
  'masks.py',
  'threads.py',
  subdir: folder,
)
