folder = 'philox_bitgen/compat'
py.extension_module('_legacy_philox', '_legacy_philox.pyx', subdir: folder, kwargs: extension)

py.install_sources(
  '__init__.py',
  '_legacy_philox.pyi',
  '_tensorflow/__init__.py',
  '_tensorflow/arguments.py',
  '_tensorflow/generator.py',
  '_tensorflow/rounding.py',
  '_tensorflow/samplers.py',
  '_tensorflow/scaling.py',
  '_tensorflow/seeded.py',
  '_tensorflow/stateless.py',
  'keras.py',
  'mindspore.py',
  'tensorflow.py',
  preserve_path: true,
  subdir: folder,
)
