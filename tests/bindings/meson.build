# Python and R are not built with a sanitizer, and cannot load a library that is.
if get_option('b_sanitize') != 'none'
  subdir_done()
endif

bindings_env = environment(test_env)
bindings_env.prepend('PATH', fs.parent(holling_exe.full_path()))
bindings_env.set('LC_ALL', 'C.UTF-8')

foreach package : ['python', 'r']
  test(
    package,
    find_program('check-' + package),
    depends: product_targets,
    env: bindings_env,
    suite: 'bindings',
    timeout: test_timeout,
  )
endforeach
