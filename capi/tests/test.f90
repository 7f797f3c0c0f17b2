! Each kind of argument crosses from Fortran intact.
program test
  use lanerand
  implicit none
  type(c_ptr) :: rng, twin, twister
  real(c_float) :: table(3, 4), last(2), means(12)
  integer(c_int32_t), target :: dice(100)
  integer(c_int32_t) :: word(1)
  integer(c_int8_t) :: saved(LANERAND_CHECKPOINT_SIZE)
  logical(c_bool) :: flags(5)
  integer :: i

  rng = lanerand_with_generator('lfg'//c_null_char, 1_c_int64_t)
  twin = lanerand_new(2_c_int64_t)
  call lanerand_check(lanerand_checkpoint(rng, saved, LANERAND_CHECKPOINT_SIZE))
  call lanerand_check(lanerand_restore(twin, saved, LANERAND_CHECKPOINT_SIZE))
  call lanerand_check(lanerand_normal_f32(rng, 0.0, 1.0, table, size(table, kind=c_size_t)))
  call lanerand_check(lanerand_skip(twin, 'normal'//c_null_char, LANERAND_F32, 10_c_int64_t))
  call lanerand_check(lanerand_normal_f32(twin, 0.0, 1.0, last, 2_c_size_t))
  if (any(abs(last - table(2:3, 4)) > 0)) error stop 'skip'

  means = [(real(i), i = 1, 12)]
  call lanerand_check(lanerand_normal_each_f32(rng, means, 12_c_size_t, [0.0], 1_c_size_t, table, 12_c_size_t))
  if (any(nint(table(:, 2)) /= [4, 5, 6])) error stop 'each'

  call lanerand_check(lanerand_dirichlet_f32(rng, [1d0, 2d0, 3d0], 3_c_size_t, table, 12_c_size_t))
  if (any(abs(sum(table, dim=1) - 1) > 1e-6)) error stop 'rows'

  call lanerand_check(lanerand_int_i32(rng, -1, 4, dice, 100_c_size_t))
  if (minval(dice) /= -1 .or. maxval(dice) /= 4) error stop 'int'
  dice = [(i, i = 1, 100)]
  call lanerand_check(lanerand_shuffle(rng, c_loc(dice), 100_c_size_t, c_sizeof(dice(1))))
  if (sum(dice) /= 5050 .or. dice(1) == 1) error stop 'shuffle'
  call lanerand_check(lanerand_bernoulli_bool(rng, 1d0, flags, 5_c_size_t))
  if (.not. all(flags)) error stop 'bernoulli'

  twister = lanerand_mt19937_new(1)
  call lanerand_check(lanerand_mt19937_fill(twister, word, 1_c_size_t))
  if (word(1) /= 1791095845) error stop 'mt19937'

  if (lanerand_normal_f32(rng, 0.0, -1.0, last, 2_c_size_t) /= LANERAND_BAD_ARGUMENT) error stop 'status'
  if (lanerand_message() /= 'sd must be finite and not negative, but is -1.0') error stop 'message'

  call lanerand_mt19937_free(twister)
  call lanerand_free(twin)
  call lanerand_free(rng)
end program
