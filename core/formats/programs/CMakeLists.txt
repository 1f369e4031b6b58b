target_sources(qixel_core PRIVATE
  matrices.cpp program.cpp simulate.cpp tiles.cpp results.cpp two_qubit.cpp
  qasm_lexer.cpp qasm_expression.cpp qasm_gates.cpp qasm_reader.cpp
  exports.cpp qasm_writer.cpp scripts.cpp device_header.cpp writing.cpp
  diagram.cpp svg_diagram.cpp text_diagram.cpp)
