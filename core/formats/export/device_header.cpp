#include <qixel/device_header.hpp>
#include <qixel/vqc.hpp>

#include "formats/export/program_text.hpp"

namespace qixel {
namespace {

// In octal escapes, save for letters and digits, so that no name can end its string.
std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const unsigned char c : text) {
    if ((c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z')) {
      literal += static_cast<char>(c);
    } else {
      literal += '\\' + std::to_string(1000 + c / 64 * 100 + c / 8 % 8 * 10 + c % 8).substr(1);
    }
  }
  return literal + '"';
}

std::string float_literal(double value) {
  return joined(ExactDecimal{static_cast<float>(value), 9}, 'F');
}

std::string block_literal(const Block<float>& block) {
  std::string text = "{{" + wire_list(std::array{block.wires.first, block.wires.second}, ", ");
  for (std::size_t i = 0; i < block.matrix.size(); ++i) {
    text += i == 0 ? "},\n     {" : (i % 4 == 0 ? ",\n      " : ", ");
    text += float_literal(block.matrix[i]);
  }
  return text + "}}";
}

std::string gate_literal(const Gate& gate) {
  return (gate.kind == GateKind::ry ? "{qixel::GateKind::ry, " : "{qixel::GateKind::cnot, ") +
         wire_list(std::array{gate.wire, gate.target}, ", ") + "}";
}

template <class Items, class Literal>
std::string array_of(const std::string& type, const char* name, const Items& items,
                     Literal literal) {
  std::string text = "inline constexpr std::array<" + type + ", " + std::to_string(items.size());
  text.append("> ").append(name).append(items.empty() ? "{" : "{{\n");
  for (const auto& item : items) {
    text.append("    ").append(literal(item)).append(",\n");
  }
  return text + (items.empty() ? "};\n" : "}};\n");
}

std::string header(const std::string& name, int qubits, const std::string& constants) {
  return "// Written by qixel export.\n#pragma once\n\n#include <qixel/encoding.hpp>\n"
         "#include <qixel/vqc.hpp>\n\nnamespace " +
         name + " {\n\ninline constexpr int kQubits = " + std::to_string(qubits) + ";\n" +
         constants + "\n}  // namespace " + name + "\n";
}

}  // namespace

std::string model_header(const Model& model) {
  if (model.settings.kind != ModelKind::vqc) {
    fail("only a vqc model can be written as a header, not " +
         std::string(name_of(model.settings.kind)));
  }
  const LinearVqc<float> vqc = linear_vqc<float>(model);
  std::string text;
  if (const auto& encoding = model.encoding) {
    text += "inline constexpr qixel::Encoding kEncoding{" + std::to_string(encoding->side) + ", " +
            std::to_string(encoding->channels) + ", qixel::PixelOrder::";
    text.append(name_of(encoding->order)).append("};\n");
  }
  text += array_of("const char*", "kClasses", model.classes, string_literal);
  text += array_of("qixel::Block<float>", "kBlocks", vqc.blocks, block_literal);
  text += array_of("float", "kWeights", vqc.weights, float_literal);
  text += array_of("float", "kBias", vqc.bias, float_literal);
  text += "inline constexpr qixel::VqcView<float> kVqc{kBlocks, {kQubits, " +
          std::to_string(vqc.measured.first) + ", " + std::to_string(vqc.measured.count) +
          "}, kWeights, kBias};\n";
  return header("qixel_model", model.qubits, text);
}

std::string circuit_header(const Program& program) {
  const std::optional<Circuit> circuit = to_circuit(program);
  if (!circuit || program.qubits < 2) {
    fail("only RY and CNOT gates, on two qubits or more, can be written as a header");
  }
  return header("qixel_circuit", program.qubits,
                array_of("qixel::Gate", "kGates", circuit->layout.gates, gate_literal) +
                    array_of("float", "kAngles", circuit->angles, float_literal));
}

}  // namespace qixel
