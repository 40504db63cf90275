folder = 'philox_bitgen/_methods'
foreach name : ['bounds', 'continuous', 'discrete', 'numpy_exact']
  py.extension_module(name, name + '.pyx', subdir: folder, kwargs: extension)
  py.install_sources(name + '.pyi', subdir: folder)
endforeach

py.install_sources('__init__.py', 'multivariate_normal.py', 'orders.py', 'populations.py', 'shuffles.py', subdir: folder)
