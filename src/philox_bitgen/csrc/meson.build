core_includes = include_directories('.', '../include')
strict_c = ['warning_level=2']

# Only a backend's own library gets its instruction set, so the rest runs on any CPU.
backend_flags = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  if cc.get_argument_syntax() == 'msvc'
    backend_flags += {'avx2': ['/arch:AVX2'], 'avx512': ['/arch:AVX512']}
  else
    avx2_flags = ['-mavx2', '-mfma', '-mf16c']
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
    'backend.c',
    c_args: flags + ['-DPHILOX_SIMD_' + name.to_upper()],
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
    'dispatch.c',
    'runs.c',
    'stream.c',
    c_args: built_backends,
    link_with: backends,
    override_options: strict_c,
    gnu_symbol_visibility: 'hidden',
  ),
)
