cmake_minimum_required(VERSION 3.18)
project(lanerand_examples C CXX Fortran)

find_package(lanerand 0.2 REQUIRED)
find_package(MPI COMPONENTS C)

add_executable(gamma_c gamma.c)
target_link_libraries(gamma_c lanerand::static)

add_executable(gamma_cpp gamma.cpp)
target_compile_features(gamma_cpp PRIVATE cxx_std_17)
target_link_libraries(gamma_cpp lanerand::lanerand)

add_executable(gamma_fortran ${lanerand_FORTRAN_SOURCE} gamma.f90)
target_link_libraries(gamma_fortran lanerand::lanerand)

if(MPI_FOUND)
  add_executable(option option.c)
  target_link_libraries(option lanerand::lanerand MPI::MPI_C m)
endif()
