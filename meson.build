project(
  'philox-bitgen',
  'c',
  'cython',
  version: '0.1.0',
  meson_version: '>=1.3',
  default_options: ['buildtype=release', 'c_std=c11'],
)

cc = meson.get_compiler('c')
py = import('python').find_installation(pure: false)

# A fused multiply-add that the source did not ask for would change results between CPUs.
if cc.get_argument_syntax() == 'msvc'
  add_project_arguments('/fp:precise', language: 'c')
  add_project_arguments(cc.get_supported_arguments('/clang:-ffp-contract=off'), language: 'c')
else
  add_project_arguments('-ffp-contract=off', '-fno-math-errno', language: 'c')
  # Otherwise GCC computes float expressions as doubles on s390x.
  add_project_arguments(cc.get_supported_arguments('-fexcess-precision=fast'), language: 'c')
endif

subdir('src/philox_bitgen')
