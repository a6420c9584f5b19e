# The runtime for GPUs. It is a library of its own, so that nothing else needs the CUDA toolkit.
add_library(texc_cuda SHARED
  band_products.cu band_solves.cu cancelling_rows.cu cholesky.cu copy.cu device.cu gett.cu guards.cu
  loop_gemm.cu lu.cu permute.cu pivots.cu products.cu qr.cu queue.cu reductions.cu
  sparse_intermediates.cu sparse_products.cu sparse_tensor.cu spectral.cu status.cu tiles.cu
  triangular.cu)
add_library(texc::cuda ALIAS texc_cuda)
set_target_properties(texc_cuda PROPERTIES EXPORT_NAME cuda CUDA_RUNTIME_LIBRARY Shared
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(texc_cuda PUBLIC cuda_std_20)
target_compile_options(texc_cuda PUBLIC
  "$<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda;--expt-relaxed-constexpr>")
target_include_directories(texc_cuda PRIVATE ..)
target_link_libraries(texc_cuda
  PUBLIC texc_runtime CUDA::cudart PRIVATE CUDA::cublas CUDA::cusolver CUDA::cusparse)
