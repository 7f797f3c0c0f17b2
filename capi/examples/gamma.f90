program example
  use lanerand
  implicit none
  real(c_double) :: x(5)
  type(c_ptr) :: rng

  rng = lanerand_new(42_c_int64_t)
  call lanerand_check(lanerand_gamma_f64(rng, 2.5d0, 1d0, x, size(x, kind=c_size_t)))
  print '(f18.15)', x
  call lanerand_free(rng)
end program
