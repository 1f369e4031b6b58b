# Stops, naming the package to install, unless the variable `found` is true.
function(qixel_require found what debian_package)
  if(NOT ${found})
    message(FATAL_ERROR "qixel needs ${what}; on Debian: apt install ${debian_package}\n"
                        "In a checkout, `scripts/setup python` installs all such libraries.")
  endif()
endfunction()

# find_package for a library that qixel cannot do without.
macro(qixel_find name debian_package)
  find_package(${name} QUIET ${ARGN})
  qixel_require(${name}_FOUND ${name} ${debian_package})
endmacro()
