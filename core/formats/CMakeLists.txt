target_sources(qixel_core PRIVATE
  array.cpp circuit_set.cpp collector.cpp contact_sheet.cpp counts.cpp csv.cpp csv_columns.cpp
  csv_labels.cpp csv_rows.cpp csv_values.cpp csv_writing.cpp data_reader.cpp figures.cpp image_sets.cpp labels.cpp
  members.cpp model_members.cpp model_program.cpp model_tables.cpp npy.cpp pennylane.cpp
  pennylane_writer.cpp picture_array.cpp plan.cpp printing.cpp shards.cpp sniff.cpp state_array.cpp
  state_encoding.cpp state_figures.cpp text.cpp)
add_subdirectory(programs)
