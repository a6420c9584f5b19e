# Writes `compiler.sh` into the build folder: Clang, with the standard headers of the runtime parsed
# beforehand. That saves a third of each `texc run`, and leaves the generated code as it is.
set(texc_flags -std=c++20 -O3 -march=native -ffp-contract=fast -fno-math-errno -fPIC)
set(standard ${CMAKE_CURRENT_BINARY_DIR}/standard)
set(headers algorithm array bit charconv cmath cstring memory numbers optional span stdexcept
  string vector)
list(TRANSFORM headers REPLACE ".+" "#include <\\0>\n")
list(JOIN headers "" text)
file(CONFIGURE OUTPUT ${standard}.hpp CONTENT "${text}")

foreach(level IN ITEMS -O0 -O3)
  add_custom_command(OUTPUT ${standard}${level}.pch
    COMMAND ${CMAKE_CXX_COMPILER} ${texc_flags} ${level} -fpch-instantiate-templates
            -MD -MF ${standard}${level}.d ${standard}.hpp -o ${standard}${level}.pch
    DEPENDS ${standard}.hpp ${CMAKE_CXX_COMPILER}
    DEPFILE ${standard}${level}.d
    VERBATIM)
endforeach()
add_custom_target(standard-headers ALL DEPENDS ${standard}-O0.pch ${standard}-O3.pch)

list(JOIN texc_flags " " texc_flags)
configure_file(${CMAKE_CURRENT_LIST_DIR}/compiler.sh.in compiler.sh @ONLY)
