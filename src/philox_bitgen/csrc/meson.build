# Each file defines the sampler of its name. This list drives the build and the registry.
samplers = files(
  'compat/mindspore_normal.c',
  'compat/mindspore_truncated_normal.c',
  'compat/mindspore_uniform.c',
  'compat/tf_integers.c',
  'compat/tf_normal.c',
  'compat/tf_truncated_normal.c',
  'compat/tf_uniform.c',
  'samplers/continuous/beta.c',
  'samplers/continuous/chisquare.c',
  'samplers/continuous/exponential.c',
  'samplers/continuous/f.c',
  'samplers/continuous/gamma.c',
  'samplers/continuous/gumbel.c',
  'samplers/continuous/laplace.c',
  'samplers/continuous/loggamma.c',
  'samplers/continuous/logistic.c',
  'samplers/continuous/lognormal.c',
  'samplers/continuous/noncentral_chisquare.c',
  'samplers/continuous/noncentral_f.c',
  'samplers/continuous/normal.c',
  'samplers/continuous/pareto.c',
  'samplers/continuous/power.c',
  'samplers/continuous/rayleigh.c',
  'samplers/continuous/scaled_uniform.c',
  'samplers/continuous/standard_cauchy.c',
  'samplers/continuous/standard_t.c',
  'samplers/continuous/triangular.c',
  'samplers/continuous/truncated_normal.c',
  'samplers/continuous/uniform.c',
  'samplers/continuous/uniform_between.c',
  'samplers/continuous/vonmises.c',
  'samplers/continuous/wald.c',
  'samplers/continuous/weibull.c',
  'samplers/discrete/bernoulli.c',
  'samplers/discrete/binomial.c',
  'samplers/discrete/categorical.c',
  'samplers/discrete/categorical_logits.c',
  'samplers/discrete/geometric.c',
  'samplers/discrete/hypergeometric.c',
  'samplers/discrete/integers.c',
  'samplers/discrete/logseries.c',
  'samplers/discrete/negative_binomial.c',
  'samplers/discrete/poisson.c',
  'samplers/discrete/zipf.c',
  'samplers/multivariate/dirichlet.c',
  'samplers/multivariate/multinomial.c',
  'samplers/multivariate/multivariate_hypergeometric.c',
  'samplers/raw/numpy_integers.c',
  'samplers/raw/pairs.c',
  'samplers/raw/words.c',
)

# What the samplers of one backend share.
common = files(
  'dispatch/backend.c',
  'families/counts/binomials.c',
  'families/counts/classes.c',
  'families/counts/geometrics.c',
  'families/counts/hypergeometrics.c',
  'families/counts/table.c',
  'families/fractions.c',
  'families/gamma/draws.c',
  'frames/counts.c',
  'frames/reals.c',
  'frames/retries.c',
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
    c_pch: flags.length() > 0 ? 'simd/precompiled/x86.h' : [],
    include_directories: core_includes,
    override_options: strict_c,
    gnu_symbol_visibility: 'hidden',
  )
endforeach

once = {
  'c_args': built_backends + warnings,
  'include_directories': core_includes,
  'override_options': strict_c,
  'gnu_symbol_visibility': 'hidden',
}

# What is compiled once. It reaches the kernels only through the tables that it is given.
core = declare_dependency(
  include_directories: core_includes,
  dependencies: cc.find_library('m', required: false),
  link_with: static_library(
    'core',
    'compat/legacy_philox.c',
    'contract/bounds.c',
    'contract/check.c',
    'orders/bijection.c',
    'orders/shuffle.c',
    'parts/part.c',
    'parts/runs.c',
    'stream/keyed.c',
    'stream/stream.c',
    kwargs: once,
  ),
)

kernels = declare_dependency(
  link_with: static_library('dispatch', 'dispatch/dispatch.c', link_with: backends, kwargs: once),
)
