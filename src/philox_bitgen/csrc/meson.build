# Each file defines the sampler of its name. These lists drive the build and the registry.
# Compiled loops can call the first, which also get a form that draws one value.
elementwise = [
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
  'samplers/laws/draw.c',
  'samplers/laws/draw_discrete.c',
  'samplers/raw/fraction_normal.c',
  'samplers/truncated/truncated_beta.c',
  'samplers/truncated/truncated_binomial.c',
  'samplers/truncated/truncated_gamma.c',
  'samplers/truncated/truncated_negative_binomial.c',
  'samplers/truncated/truncated_poisson.c',
]
samplers = elementwise + [
  'compat/mindspore_normal.c',
  'compat/mindspore_truncated_normal.c',
  'compat/mindspore_uniform.c',
  'compat/tf_integers.c',
  'compat/tf_normal.c',
  'compat/tf_truncated_normal.c',
  'compat/tf_uniform.c',
  'compat/torch_integers.c',
  'compat/torch_normal.c',
  'compat/torch_uniform.c',
  'compat/torch_wide_integers.c',
  'samplers/continuous/scaled_uniform.c',
  'samplers/discrete/saturated_zipf.c',
  'samplers/multivariate/dirichlet.c',
  'samplers/multivariate/multinomial.c',
  'samplers/multivariate/multivariate_hypergeometric.c',
  'samplers/raw/numpy_integers.c',
  'samplers/raw/pairs.c',
  'samplers/raw/words.c',
  'samplers/twins/chisquare_quantile.c',
  'samplers/twins/f_quantile.c',
  'samplers/twins/integers_quantile.c',
  'samplers/twins/standard_t_quantile.c',
]

# These are too long to copy into each one-value form, which links to a build of them.
searches = files(
  'families/beta/masses.c',
  'families/beta/search.c',
  'families/cut_counts/search.c',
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
  'families/laws/draws.c',
  'families/laws/rules.c',
  'families/normal/whole32.c',
  'frames/counts.c',
  'frames/floats.c',
  'frames/reals.c',
  'frames/retries.c',
)

entries = []
one_value_entries = []
one_value_forms = []
foreach path : samplers
  name = import('fs').stem(path)
  entries += 'ENTRY(@0@)'.format(name)
  if path in elementwise
    one_value_entries += entries[-1]
    one_value_forms += configure_file(
      input: 'one_value/form.c.in',
      output: 'one_@0@.c'.format(name),
      configuration: {'NAME': name, 'PATH': path},
    )
  endif
endforeach
configure_file(
  output: 'sampler_list.h',
  configuration: {
    'FOR_EACH_SAMPLER(ENTRY)': ' '.join(entries),
    'FOR_EACH_ONE_VALUE(ENTRY)': ' '.join(one_value_entries),
  },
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
    searches,
    samplers,
    name == 'portable' ? 'simd/exact_fma.c' : [],
    c_args: flags + warnings + ['-DPHILOX_SIMD_' + name.to_upper()],
    c_pch: flags.length() > 0 ? 'simd/precompiled/x86.h' : [],
    include_directories: core_includes,
    override_options: strict_c,
    gnu_symbol_visibility: 'hidden',
  )
endforeach

# A form is fast only as one function. GCC would not inline into its clones of functions, and Clang
# stops at a size. GCC follows a kernel's address through a struct only if it tracks every member.
# It also loses track of a plan's union there, which the backends still check.
flattening = cc.get_supported_arguments('-fno-tree-vectorize')
if cc.get_id() == 'gcc'
  flattening += ['-fno-ipa-cp', '-Wno-maybe-uninitialized']
  flattening += ['--param=sra-max-scalarization-size-Ospeed=1024', '--param=ipa-max-agg-items=32']
elif cc.get_id() == 'clang'
  flattening += ['-mllvm', '-inline-threshold=20000']
endif
one_value_flags = {'plain': []}
if 'avx2' in backend_flags
  one_value_flags += {'fused': backend_flags['avx2'] + '-DPHILOX_FUSED'}
endif
foreach name, flags : one_value_flags
  backends += static_library(
    name,
    one_value_forms,
    'one_value/list.c',
    name == 'fused' ? searches : [],
    c_args: flags + warnings + flattening,
    include_directories: core_includes,
    override_options: strict_c,
    gnu_symbol_visibility: 'hidden',
  )
endforeach

# NumPy calls a tiny function for each value, which is a tenth slower if it crosses a cache line.
once = {
  'c_args': built_backends + warnings + cc.get_supported_arguments('-falign-functions=64'),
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
    'compat/cuda_grid.c',
    'compat/legacy_philox.c',
    'contract/bounds.c',
    'contract/check.c',
    'contract/tables.c',
    'orders/bijection.c',
    'orders/shuffle.c',
    'parts/part.c',
    'parts/runs.c',
    'stream/keyed.c',
    'stream/stream.c',
    kwargs: once,
  ),
)

# MinGW emulates thread-local variables in its own libraries, whose DLLs Python would not find.
is_mingw = cc.get_id() == 'gcc' and host_machine.system() == 'windows'

# A wide load of numbers that were just stored one by one stalls, and so does a call of memcpy.
one_by_one = cc.get_supported_arguments('-fno-tree-vectorize', '-fno-tree-loop-distribute-patterns')

kernels = declare_dependency(
  link_args: is_mingw ? ['-static'] : [],
  link_with: static_library(
    'dispatch',
    'calls/ahead.c',
    'calls/call.c',
    'calls/float_mode.c',
    'calls/handle.c',
    'calls/orders.c',
    'calls/rng_draw.c',
    'calls/scopes.c',
    'calls/small_stream.c',
    'dispatch/dispatch.c',
    link_with: backends,
    kwargs: once + {'c_args': once['c_args'] + one_by_one},
  ),
)
