# Each file defines the sampler of its name. This list drives the build and the registry.
samplers = files(
  'compat/mindspore_normal.c',
  'compat/mindspore_truncated_normal.c',
  'compat/mindspore_uniform.c',
  'compat/tf_integers.c',
  'compat/tf_normal.c',
  'compat/tf_truncated_normal.c',
  'compat/tf_uniform.c',
  'samplers/bernoulli.c',
  'samplers/beta.c',
  'samplers/binomial.c',
  'samplers/categorical.c',
  'samplers/categorical_logits.c',
  'samplers/chisquare.c',
  'samplers/dirichlet.c',
  'samplers/exponential.c',
  'samplers/f.c',
  'samplers/gamma.c',
  'samplers/geometric.c',
  'samplers/gumbel.c',
  'samplers/hypergeometric.c',
  'samplers/integers.c',
  'samplers/laplace.c',
  'samplers/loggamma.c',
  'samplers/logistic.c',
  'samplers/lognormal.c',
  'samplers/logseries.c',
  'samplers/multinomial.c',
  'samplers/multivariate_hypergeometric.c',
  'samplers/negative_binomial.c',
  'samplers/noncentral_chisquare.c',
  'samplers/noncentral_f.c',
  'samplers/normal.c',
  'samplers/numpy_integers.c',
  'samplers/pairs.c',
  'samplers/pareto.c',
  'samplers/poisson.c',
  'samplers/power.c',
  'samplers/rayleigh.c',
  'samplers/scaled_uniform.c',
  'samplers/standard_cauchy.c',
  'samplers/standard_t.c',
  'samplers/triangular.c',
  'samplers/truncated_normal.c',
  'samplers/uniform.c',
  'samplers/uniform_between.c',
  'samplers/vonmises.c',
  'samplers/wald.c',
  'samplers/weibull.c',
  'samplers/words.c',
  'samplers/zipf.c',
)

# What the samplers of one backend share.
common = files(
  'core/backend.c',
  'core/counts.c',
  'core/reals.c',
  'core/retries.c',
  'samplers/counts/binomials.c',
  'samplers/counts/classes.c',
  'samplers/counts/geometrics.c',
  'samplers/counts/hypergeometrics.c',
  'samplers/counts/table.c',
  'samplers/fractions.c',
  'samplers/gamma/draws.c',
)

entries = []
foreach file : samplers
  entries += 'ENTRY(@0@)'.format(import('fs').stem(file))
endforeach
configure_file(
  output: 'sampler_list.h',
  configuration: {'FOR_EACH_SAMPLER(ENTRY)': ' '.join(entries)},
)

core_includes = include_directories('.', '../include')
strict_c = ['warning_level=2']
# A fill nests a few frames, and must fit a thread's stack of 32 KiB beside the interpreter's.
# Descriptors leave out the fields that they do not need.
warnings = cc.get_supported_arguments('-Wframe-larger-than=8192', '-Wno-missing-field-initializers')

# Only a backend's own library gets its instruction set, so the rest runs on any CPU.
backend_flags = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  if cc.get_id() == 'msvc'
    backend_flags += {'avx2': ['/arch:AVX2'], 'avx512': ['/arch:AVX512']}
  else
    avx2_flags = ['-mavx2', '-mfma', '-mf16c']
    # On Windows, GCC spills vectors with aligned moves to a stack that it has not aligned.
    if cc.get_id() == 'gcc' and host_machine.system() == 'windows'
      avx2_flags += '-Wa,-muse-unaligned-vector-move'
      if not cc.has_argument(avx2_flags[-1])
        error('MinGW needs binutils 2.38 or later; or build with MSVC: -Csetup-args=--vsenv')
      endif
    endif
    backend_flags += {
      'avx2': avx2_flags,
      'avx512': avx2_flags + ['-mavx512f', '-mavx512dq', '-mavx512vl', '-mavx512bw'],
    }
  endif
elif host_machine.cpu_family() == 'aarch64' and host_machine.endian() == 'little'
  backend_flags += {'neon': []}
endif

backends = []
built_backends = []
foreach name, flags : backend_flags
  built_backends += '-DPHILOX_HAVE_' + name.to_upper()
  backends += static_library(
    name,
    common,
    samplers,
    name == 'portable' ? 'simd/exact_fma.c' : [],
    c_args: flags + warnings + ['-DPHILOX_SIMD_' + name.to_upper()],
    include_directories: core_includes,
    override_options: strict_c,
    gnu_symbol_visibility: 'hidden',
  )
endforeach

core = declare_dependency(
  include_directories: core_includes,
  dependencies: cc.find_library('m', required: false),
  link_with: static_library(
    'core',
    'compat/legacy_philox.c',
    'core/bijection.c',
    'core/dispatch.c',
    'core/keyed.c',
    'core/part.c',
    'core/runs.c',
    'core/shuffle.c',
    'core/stream.c',
    c_args: built_backends + warnings,
    include_directories: core_includes,
    link_with: backends,
    override_options: strict_c,
    gnu_symbol_visibility: 'hidden',
  ),
)
