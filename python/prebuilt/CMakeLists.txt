# What scripts/wheel gives scikit-build-core in place of the project, so that the wheel is made of
# the build in TEXC_BUILD and nothing is compiled again.
cmake_minimum_required(VERSION 3.25)
project(texc-prebuilt NONE)

add_custom_target(texc-python)
install(SCRIPT ${TEXC_BUILD}/python/cmake_install.cmake COMPONENT python)
