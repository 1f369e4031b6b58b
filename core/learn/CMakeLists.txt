target_sources(qixel_core PRIVATE
  adam.cpp batch_sums.cpp metrics.cpp model.cpp negatives.cpp predictor.cpp settings.cpp split.cpp
  trainer.cpp training_run.cpp
  readout.cpp su4.cpp vqc_classifier.cpp vqc_family.cpp vqc_plan.cpp
  fidelities.cpp fidelity_kernel.cpp one_against_rest.cpp packed_states.cpp silhouettes.cpp smo.cpp
  svm.cpp svm_fitter.cpp svm_scan.cpp
  principal_axes.cpp tensor_chain.cpp tensor_classifier.cpp tensor_models.cpp tensor_sample.cpp
  tensor_segment.cpp tensor_warm_start.cpp)
# Setting errno would keep the square roots from vectorising.
set_source_files_properties(adam.cpp TARGET_DIRECTORY qixel_core PROPERTIES
  COMPILE_OPTIONS -fno-math-errno)
