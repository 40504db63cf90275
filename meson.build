project(
  'philox-bitgen',
  'c',
  'cython',
  version: '0.3.0',
  meson_version: '>=1.3',
  default_options: ['buildtype=release', 'c_std=c11'],
)

cc = meson.get_compiler('c')
py = import('python').find_installation(pure: false)

# The user's flags come after the project's, so they would win. At the link, some of these also
# make every process that imports the package flush subnormal numbers to zero.
inexact_flags = [
  '-Ofast',
  '-fapprox-func',
  '-fassociative-math',
  '-ffast-math',
  '-ffinite-math-only',
  '-ffp-contract=fast',
  '-ffp-contract=on',
  '-ffp-model=aggressive',
  '-ffp-model=fast',
  '-ffp-model=precise',
  '-fno-honor-infinities',
  '-fno-honor-nans',
  '-fno-signed-zeros',
  '-freciprocal-math',
  '-fsingle-precision-constant',
  '-funsafe-math-optimizations',
  '-mdaz-ftz',
  '/fp:contract',
  '/fp:fast',
]
foreach flag : cc.cmd_array() + get_option('c_args') + get_option('c_link_args')
  if flag in inexact_flags
    error(
      flag,
      'lets the compiler change floating-point results, so the random numbers would differ from',
      'those of every other build. Remove it from CC, CFLAGS and LDFLAGS.',
    )
  endif
endforeach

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
